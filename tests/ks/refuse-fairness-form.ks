// refused: 3:6 form of a fairness assumption
init a
fair F a
