bool left, right;
byte meals;

active proctype ann() {
    do
    :: atomic { !left -> left = true };
       atomic { !right -> right = true };
progress: meals = 1;
       atomic { left = false; right = false }
    od
}

active proctype bob() {
    do
    :: atomic { !right -> right = true };
       atomic { !left -> left = true };
       atomic { left = false; right = false }
    :: meals == 2 -> skip
    od
}
