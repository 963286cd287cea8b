A[] first() == last
