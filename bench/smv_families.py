"""Scalable SMV models. At the default sizes, NuSMV with its best flags takes a few seconds."""

from collections.abc import Callable, Iterable
from itertools import combinations


def lines(items: Iterable[str], indent: int = 2) -> str:
    return ("\n" + " " * indent).join(items)


def all_of(conditions: Iterable[str]) -> str:
    return "(" + (" & ".join(conditions) or "TRUE") + ")"


def any_of(conditions: Iterable[str]) -> str:
    return "(" + (" | ".join(conditions) or "FALSE") + ")"


def select(index: str, choices: list[str]) -> str:
    arms = [f"{index} = {i} : {choice};" for i, choice in enumerate(choices[:-1])]
    return f"case {' '.join(arms)} TRUE : {choices[-1]}; esac"


def table(n: int) -> str:
    """Dining philosophers as processes. The last one takes the forks in the other order."""
    forks = [sorted((i, (i + 1) % n)) for i in range(n)]
    seats = [f"p{i} : process diner(taken[{a}], taken[{b}]);" for i, (a, b) in enumerate(forks)]
    return f"""
MODULE diner(first, second)
VAR
  state : {{thinking, hungry, holding, eating, leaving}};
ASSIGN
  init(state) := thinking;
  next(state) := case
    state = thinking : {{thinking, hungry}};
    state = hungry & !first : holding;
    state = holding & !second : eating;
    state = eating : leaving;
    state = leaving : thinking;
    TRUE : state;
  esac;
  next(first) := case state = hungry : TRUE; state = leaving : FALSE; TRUE : first; esac;
  next(second) := case state = holding : TRUE; state = eating : FALSE; TRUE : second; esac;
FAIRNESS running

MODULE main
VAR
  taken : array 0..{n - 1} of boolean;
  {lines(seats)}
ASSIGN
  {lines(f"init(taken[{i}]) := FALSE;" for i in range(n))}
INVARSPEC {all_of(f"!(p{i}.state = eating & p{(i + 1) % n}.state = eating)" for i in range(n))}
CTLSPEC AG EF p0.state = eating
CTLSPEC AG (p0.state = hungry -> AF p0.state = eating)
"""


def token_ring(n: int) -> str:
    """Stations pass a token round a ring, each at its own pace. Every request is served."""
    stations = [f"s{i} : station(turn = {i}, s{(i - 1) % n}.passes, {i} = 0);" for i in range(n)]
    return f"""
MODULE station(moves, receives, starts)
VAR
  state : {{idle, waiting, sending, done}};
  token : boolean;
DEFINE
  passes := moves & token & state in {{idle, done}};
ASSIGN
  init(state) := idle;
  next(state) := case
    !moves : state;
    state = idle : {{idle, waiting}};
    state = waiting & token : sending;
    state = sending : {{sending, done}};
    state = done : idle;
    TRUE : state;
  esac;
  init(token) := starts;
  next(token) := receives | token & !passes;
JUSTICE moves
JUSTICE state != sending

MODULE main
IVAR
  turn : 0..{n - 1};
VAR
  {lines(stations)}
INVARSPEC count({", ".join(f"s{i}.token" for i in range(n))}) = 1
CTLSPEC AG (s0.state = waiting -> AF s0.state = sending)
LTLSPEC G (s{n // 2}.state = waiting -> F s{n // 2}.state = sending)
"""


def filter_lock(n: int) -> str:
    """Peterson's lock for n processes, with one waiting room at each level."""

    def worker(i: int) -> str:
        alone = all_of(f"p{k}.level < p{i}.level" for k in range(n) if k != i)
        return f"p{i} : process worker({i}, victim, {alone});"

    def give_way(k: int) -> str:
        return f"next(victim[{k}]) := pc = yield & level = {k} ? me : victim[{k}];"

    return f"""
MODULE worker(me, victim, alone)
VAR
  pc : {{idle, climb, yield, wait, critical}};
  level : 0..{n - 1};
DEFINE
  passes := alone | {any_of(f"level = {k} & victim[{k}] != me" for k in range(1, n))};
ASSIGN
  init(pc) := idle;
  next(pc) := case
    pc = idle : {{idle, climb}};
    pc = climb : yield;
    pc = yield : wait;
    pc = wait & passes : level = {n - 1} ? critical : climb;
    pc = critical : idle;
    TRUE : pc;
  esac;
  init(level) := 0;
  next(level) := case
    pc = climb & level < {n - 1} : level + 1;
    pc = critical : 0;
    TRUE : level;
  esac;
  {lines(map(give_way, range(1, n)))}
FAIRNESS running

MODULE main
VAR
  victim : array 1..{n - 1} of 0..{n - 1};
  {lines(map(worker, range(n)))}
ASSIGN
  {lines(f"init(victim[{k}]) := 0;" for k in range(1, n))}
INVARSPEC count({", ".join(f"p{i}.pc = critical" for i in range(n))}) <= 1
CTLSPEC AG (p0.pc = climb -> AF p0.pc = critical)
"""


def arbiter(n: int) -> str:
    """A synchronous round-robin arbiter: the first request after the last winner is granted."""

    def winner_after(last: int) -> str:
        order = [(last + step) % n for step in range(1, n + 1)]
        return " ".join(f"last = {last} & c{i}.request : {i};" for i in order)

    return f"""
MODULE client(chosen)
VAR
  request : boolean;
  grant : boolean;
ASSIGN
  init(request) := FALSE;
  next(request) := request & !grant ? TRUE : {{FALSE, TRUE}};
  init(grant) := FALSE;
  next(grant) := request & chosen;
CTLSPEC AG (request -> AF grant)

MODULE main
VAR
  last : 0..{n - 1};
  {lines(f"c{i} : client(winner = {i});" for i in range(n))}
DEFINE
  winner := case
    {lines(map(winner_after, range(n)), 4)}
    TRUE : last;
  esac;
ASSIGN
  init(last) := 0;
  next(last) := winner;
INVARSPEC count({", ".join(f"c{i}.grant" for i in range(n))}) <= 1
COMPUTE MAX [c0.request, c0.grant]
"""


def fifo(n: int) -> str:
    """A ring buffer and a shift register of n words show the same at their outputs."""
    word = "unsigned word[2]"
    ports = f"""
  size : 0..{n};
  cell : array 0..{n - 1} of {word};
DEFINE
  puts := push & size < {n};
  gets := !push & pop & size > 0;
ASSIGN
  init(size) := 0;
  next(size) := case puts : size + 1; gets : size - 1; TRUE : size; esac;"""
    stores = [f"next(cell[{i}]) := puts & tail = {i} ? data : cell[{i}];" for i in range(n)]
    shifts = [f"next(cell[{i}]) := puts ? cell[{i - 1}] : cell[{i}];" for i in range(1, n)]
    return f"""
MODULE ring(push, pop, data)
VAR
  head : 0..{n - 1};
  tail : 0..{n - 1};{ports}
  init(head) := 0;
  next(head) := gets ? (head + 1) mod {n} : head;
  init(tail) := 0;
  next(tail) := puts ? (tail + 1) mod {n} : tail;
  {lines(stores)}
DEFINE
  out := cell[head];

MODULE shifter(push, pop, data)
VAR{ports}
  next(cell[0]) := puts ? data : cell[0];
  {lines(shifts)}
DEFINE
  out := cell[size > 0 ? size - 1 : 0];

MODULE main
IVAR
  push : boolean;
  pop : boolean;
  data : {word};
VAR
  a : ring(push, pop, data);
  b : shifter(push, pop, data);
INVARSPEC a.size = b.size & (a.size > 0 -> a.out = b.out)
CTLSPEC AG EF a.size = 0
"""


def pipeline(n: int) -> str:
    """A three-stage ALU of n bits with bypasses, against a machine that does each step at once."""
    word, zero, registers = f"unsigned word[{n}]", f"0ud{n}_0", range(2)

    def operand(source: str) -> str:
        return f"""case
    ex_valid & ex_target = {source} : result;
    wb_valid & wb_target = {source} : wb_value;
    TRUE : file[{source}];
  esac"""

    def register(r: int) -> str:
        return f"""init(file[{r}]) := {zero};
  next(file[{r}]) := wb_valid & wb_target = {r} ? wb_value : file[{r}];
  init(plain[{r}]) := {zero};
  next(plain[{r}]) := !stall & target = {r} ? at_once.out : plain[{r}];"""

    def drained(r: int) -> str:
        return f"plain[{r}] = {operand(str(r))}"

    return f"""
MODULE alu(op, a, b)
DEFINE
  out := case op = add : a + b; op = subtract : a - b; op = nand : !(a & b); TRUE : b; esac;

MODULE main
IVAR
  stall : boolean;
  op : {{add, subtract, nand, load}};
  left : 0..1;
  right : 0..1;
  target : 0..1;
  immediate : {word};
VAR
  file : array 0..1 of {word};
  ex_valid : boolean;
  ex_op : {{add, subtract, nand, load}};
  ex_target : 0..1;
  ex_a : {word};
  ex_b : {word};
  wb_valid : boolean;
  wb_target : 0..1;
  wb_value : {word};
  unit : alu(ex_op, ex_a, ex_b);
  plain : array 0..1 of {word};
  at_once : alu(op, plain[left], op = load ? immediate : plain[right]);
DEFINE
  result := unit.out;
ASSIGN
  init(ex_valid) := FALSE;
  next(ex_valid) := !stall;
  next(ex_op) := op;
  next(ex_target) := target;
  next(ex_a) := {operand("left")};
  next(ex_b) := op = load ? immediate : {operand("right")};
  init(wb_valid) := FALSE;
  next(wb_valid) := ex_valid;
  next(wb_target) := ex_target;
  next(wb_value) := result;
  {lines(map(register, registers))}
INVARSPEC {all_of(map(drained, registers))}
CTLSPEC AG (!ex_valid & !wb_valid -> {all_of(f"file[{r}] = plain[{r}]" for r in registers)})
"""


def puzzle(n: int) -> str:
    """A sliding puzzle of n places, in three rows if they divide evenly and else in two."""
    columns = n // 3 if n % 3 == 0 else n // 2

    def neighbours(place: int) -> list[tuple[str, str, int]]:
        ways = [
            ("up", "down", place - columns, place >= columns),
            ("down", "up", place + columns, place + columns < n),
            ("left", "right", place - 1, place % columns > 0),
            ("right", "left", place + 1, place % columns < columns - 1 and place + 1 < n),
        ]
        return [(there, back, other) for there, back, other, exists in ways if exists]

    def slide(place: int) -> str:
        arms = [
            f"tile[{place}] = 0 & move = {there} : tile[{other}]; "
            f"tile[{other}] = 0 & move = {back} : 0;"
            for there, back, other in neighbours(place)
        ]
        return f"""init(tile[{place}]) := {place};
  next(tile[{place}]) := case
    {lines(arms, 4)}
    TRUE : tile[{place}];
  esac;"""

    def arranged(tiles: list[int]) -> str:
        return all_of(f"tile[{place}] = {tile}" for place, tile in enumerate(tiles))

    return f"""
MODULE main
IVAR
  move : {{up, down, left, right}};
VAR
  tile : array 0..{n - 1} of 0..{n - 1};
ASSIGN
  {lines(map(slide, range(n)))}
INVARSPEC !{arranged([0, *range(n - 1, 0, -1)])}
INVARSPEC !{arranged([0, 2, 1, *range(3, n)])}
"""


def elevator(n: int) -> str:
    """A lift that sweeps up and down n floors. Every call is answered."""
    top = n - 1
    return f"""
MODULE button(served)
VAR
  lit : boolean;
ASSIGN
  init(lit) := FALSE;
  next(lit) := case served : FALSE; lit : TRUE; TRUE : {{FALSE, TRUE}}; esac;

MODULE main
VAR
  {lines(f"b{i} : button(storey = {i} & door = open);" for i in range(n))}
  storey : 0..{top};
  heading : {{up, down}};
  door : {{closed, open, closing}};
DEFINE
  here := {any_of(f"storey = {i} & b{i}.lit" for i in range(n))};
  above := {any_of(f"storey < {i} & b{i}.lit" for i in range(1, n))};
  below := {any_of(f"storey > {i} & b{i}.lit" for i in range(top))};
  leaves := door = closing | door = closed & !here;
ASSIGN
  init(storey) := 0;
  next(storey) := case
    leaves & next(heading) = up & above : storey + 1;
    leaves & next(heading) = down & below : storey - 1;
    TRUE : storey;
  esac;
  init(heading) := up;
  next(heading) := case above & !below : up; below & !above : down; TRUE : heading; esac;
  init(door) := closed;
  next(door) := case
    door = closed & here : open;
    door = open : {{open, closing}};
    TRUE : closed;
  esac;
JUSTICE door != open
{lines((f"LTLSPEC G (b{i}.lit -> F (storey = {i} & door = open))" for i in (0, n // 2, top)), 0)}
LTLSPEC G (door = open -> O here)
LTLSPEC G F storey = 0
"""


def caches(n: int) -> str:
    """A directory keeps n caches coherent, through a request and a reply channel for each."""
    every = range(n)
    requests, copies = [f"c{i}.request" for i in every], [f"c{i}.data" for i in every]
    valid_is_fresh = all_of(f"(c{i}.line != invalid -> c{i}.data = latest)" for i in every)
    one_writer = all_of(
        f"(c{i}.line = invalid | c{k}.line = invalid | c{i}.line = shared & c{k}.line = shared)"
        for i, k in combinations(every, 2)
    )
    return f"""
MODULE cache(me, home, turn, action, value)
VAR
  line : {{invalid, shared, modified}};
  data : boolean;
  request : {{none, read, write}};
  reply : {{none, read, write, recall, ack}};
  listed : boolean;
DEFINE
  mine := turn = me;
  asks := mine & request = none & reply = none & !(home.job != none & home.client = me);
  receives := mine & action = receive;
  stores := mine & action = store & line = modified;
  recalled := mine & action = serve & listed & reply = none & home.must_recall;
  granted := home.grants & home.client = me;
  acked := mine & action = serve & reply = ack;
ASSIGN
  init(line) := invalid;
  next(line) := case
    receives & reply = read : shared;
    receives & reply = write : modified;
    receives & reply = recall : invalid;
    TRUE : line;
  esac;
  next(data) := case granted : home.memory; stores : value; TRUE : data; esac;
  init(request) := none;
  next(request) := case
    asks & action = load & line = invalid : read;
    asks & action = store & line != modified : write;
    mine & home.accepts : none;
    TRUE : request;
  esac;
  init(reply) := none;
  next(reply) := case
    granted : home.job;
    recalled : recall;
    receives & reply = recall : ack;
    acked | receives & reply != ack : none;
    TRUE : reply;
  esac;
  init(listed) := FALSE;
  next(listed) := granted | listed & !acked;

MODULE main
IVAR
  turn : 0..{n - 1};
  action : {{load, store, receive, serve}};
  value : boolean;
VAR
  job : {{none, read, write}};
  client : 0..{n - 1};
  owned : boolean;
  memory : boolean;
  latest : boolean;
  {lines(f"c{i} : cache({i}, self, turn, action, value);" for i in every)}
DEFINE
  accepts := action = serve & job = none;
  must_recall := job = write | job = read & owned;
  grants := action = serve & turn = client & job != none
            & !(must_recall & {any_of(f"c{i}.listed" for i in every)});
  written_back := owned & {any_of(f"c{i}.acked" for i in every)};
ASSIGN
  init(job) := none;
  next(job) := case accepts : {select("turn", requests)}; grants : none; TRUE : job; esac;
  next(client) := accepts ? turn : client;
  init(owned) := FALSE;
  next(owned) := grants ? job = write : owned & !written_back;
  next(memory) := written_back ? {select("turn", copies)} : memory;
  init(latest) := memory;
  next(latest) := {any_of(f"c{i}.stores" for i in every)} ? value : latest;
INVARSPEC {one_writer}
INVARSPEC {valid_is_fresh}
CTLSPEC AG EF c0.line = modified
"""


def accelerator(n: int) -> str:
    """A multiplier of n-bit words, under a watchdog that ends each job within 2^(n/2) cycles."""
    word, cycles = f"unsigned word[{n}]", 2 ** (n // 2)
    return f"""
MODULE main
IVAR
  start : boolean;
  sample : {word};
VAR
  phase : {{idle, running, converged, aborted}};
  left : 0..{cycles};
  used : 0..{2 * cycles - 1};
  gain : {word};
  estimate : {word};
  error : {word};
DEFINE
  has_converged := error * error < gain;
ASSIGN
  init(phase) := idle;
  next(phase) := case
    phase = idle : start ? running : idle;
    phase = running & has_converged : converged;
    phase = running : left = 0 ? aborted : running;
    TRUE : idle;
  esac;
  init(left) := {cycles};
  next(left) := phase = idle ? {cycles} : max(left - 1, 0);
  init(used) := 0;
  next(used) := phase = running ? min(used + 1, {2 * cycles - 1}) : 0;
  next(gain) := phase = idle ? sample : gain;
  next(error) := sample - gain * estimate;
  next(estimate) := phase = running ? estimate + gain * error : estimate;
INVARSPEC used <= {cycles + 1}
LTLSPEC G (phase = running -> F phase = idle)
"""


DEFAULT_SIZES: dict[Callable[[int], str], int] = {
    table: 14,
    token_ring: 18,
    filter_lock: 4,
    arbiter: 24,
    fifo: 9,
    pipeline: 3,
    puzzle: 9,
    elevator: 12,
    caches: 4,
    accelerator: 6,
}
