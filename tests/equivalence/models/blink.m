var bit: boolean;
startstate begin bit := false end;
rule "flip" begin bit := !bit end;
