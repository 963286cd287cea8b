-- verdicts: fails, unknown
--
-- A value of a union does not fit in a part that lacks it.

type Node: scalarset(2); Site: union {enum {Hub}, Node};
var n: Node; s: Site;
startstate s := Hub end;
rule n := s end;
