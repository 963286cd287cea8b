byte n;
proctype child() { n++; end: false }
init { byte i; do :: i < n + 1 && i < 9 -> run child(); i++ :: n == 9 -> assert(false) od }
