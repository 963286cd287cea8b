byte balance = 2;
chan desk = [0] of { byte };

active proctype customer() {
    do
    :: desk!1
    :: desk!2
    od
}

active proctype teller() {
    byte amount;
    do
    :: desk?amount ->
        atomic {
            printf("paying %d\n", amount);
            balance = balance - amount;
            assert(balance < 3)
        }
    od
}
