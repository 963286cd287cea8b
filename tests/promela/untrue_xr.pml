// verdicts: fails
// `xr` and `xs` are not trusted.

chan c = [2] of { byte };
active proctype A() { xr c; c!1; end: c?_ }
active proctype B() { end: c?_ -> assert(false) }
