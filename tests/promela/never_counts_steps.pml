// verdicts: holds, fails, holds
// Only the first claim can tell that the process takes several steps before it sets `done`.
bit done;

active proctype worker() {
    byte rounds;
    rounds++;
    rounds++;
    rounds++;
    done = 1
}

never slow { !done; !done; !done; !done }

never undone {
    do
    :: true
    :: done -> break
    od;
    do
    :: done
    :: !done -> break
    od
}
