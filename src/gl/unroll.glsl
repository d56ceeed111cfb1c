// A statement for each `i` from 0. GLSL cannot ask for a loop to be unrolled, and in llvmpipe one that
// is not takes up to twice as long.
#define AT(n, statement) { const int i = n; statement; }
#define FOUR_FROM(n, statement) AT(n, statement) AT(n + 1, statement) AT(n + 2, statement) AT(n + 3, statement)
#define FOR_4(statement) FOUR_FROM(0, statement)
#define FOR_16(s) FOUR_FROM(0, s) FOUR_FROM(4, s) FOUR_FROM(8, s) FOUR_FROM(12, s)
