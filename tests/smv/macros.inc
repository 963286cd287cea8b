#pragma once
#ifdef TOP
#error included twice
#endif
#define TOP 4
#define WRAP(value) ((value) mod (TOP + 1))
