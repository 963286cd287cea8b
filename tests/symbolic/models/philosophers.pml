#define N 40
bool fork[N];
active [N] proctype Philosopher() {
  do
  :: atomic { !fork[(_pid == 0 -> 1 : _pid)] -> fork[(_pid == 0 -> 1 : _pid)] = true };
     atomic { !fork[(_pid == 0 -> 0 : (_pid + 1) % N)] -> fork[(_pid == 0 -> 0 : (_pid + 1) % N)] = true };
     fork[_pid] = false;
     fork[(_pid + 1) % N] = false
  od
}
