// The first.

/* E<> false
   is no query */
A[] n == 0 && \
    P.a // nor is this
E<> /* inside */ n == 1

n==0-->P.a