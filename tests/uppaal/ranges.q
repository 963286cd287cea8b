A[] narrow(three - 1) == 2 && takes(three - 1) == 2 && local(0) == 0 && P.a
A[] narrow(three) >= 0
A[] takes(three) >= 0
A[] local(three) == 0
A[] copies() == 0
A[] a[three] == 0
A[] a[3] == 0
