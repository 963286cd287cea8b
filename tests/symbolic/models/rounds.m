-- The loop's length depends on the state, and passes what is unrolled.
var n : 0..255;

startstate n := 0; end;

rule "fill" n = 0 ==> n := 255; end;
rule "drain" n > 0 ==> while n != 1 & n != 0 do n := (n * 5 + 1) % 256; end; n := 0; end;
