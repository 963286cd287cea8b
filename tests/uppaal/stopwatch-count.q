E<> P.never
