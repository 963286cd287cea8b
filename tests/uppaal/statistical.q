A<> P.b && steps == 1
sup{P.a}: P.x
E<> energy > 1.0
Pr[<=10](<> P.b)
Pr[#<=10]([] P.a) >= 0.5
simulate [<=10; 3] { energy }
E[<=10; 100](max: energy)
control: A<> P.b
strategy Safe = control: A[] P.a
A<> P.b under Safe
