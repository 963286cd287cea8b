// A queue of four bytes. docs/aiger.md shows how to check its assertions.
module fifo (input clk, push, pop, input [7:0] in, output [7:0] out);
  reg [7:0] slots [0:3];
  reg [1:0] head = 0, tail = 0;
  reg [2:0] count = 0;

  wire full = count == 4;
  wire writes = push && !full;
  wire reads = pop && count != 0;
  assign out = slots[head];

  always @(posedge clk) begin
    if (writes) begin
      slots[tail] <= in;
      tail <= tail + 1;
    end
    if (reads) head <= head + 1;
    count <= count + writes - reads;
  end

  always @* begin
    assert (count <= 4);
    assert (tail == head + count[1:0]);
  end
endmodule
