// Kernels that repeat one atomic or one function, so that their time is its cost. rates.txt
// launches them.
#define REPEATS 64

// A warp's lanes use `words` different words, which lie `stride` words apart.
#define WORD ((int)get_local_id(0) % words * stride)

#define LOCAL_ATOMIC(name, word, statement)                                  \
  __kernel void local_##name(__global int* data, int words, int stride) {    \
    __local int table[1024 + REPEATS];                                       \
    for (int i = get_local_id(0); i < 1024 + REPEATS; i += 256) table[i] = 0; \
    barrier(CLK_LOCAL_MEM_FENCE);                                            \
    const int own = data[get_local_id(0)];                                   \
    int sum = 0;                                                             \
    for (int i = 0; i < REPEATS; ++i) {                                      \
      __local int* p = &table[(word) + i];                                   \
      statement;                                                             \
    }                                                                        \
    barrier(CLK_LOCAL_MEM_FENCE);                                            \
    if (sum + table[get_local_id(0)] == -12345) data[0] = 0;                 \
  }

// Each work-group has 1,024 words that it shares with few others.
#define GLOBAL_ATOMIC(name, word, statement)                               \
  __kernel void global_##name(__global int* data, int words, int stride) { \
    __global int* table = data + get_group_id(0) % 127 * 1024;             \
    const int own = get_local_id(0);                                       \
    int sum = 0;                                                           \
    for (int i = 0; i < REPEATS; ++i) {                                    \
      __global int* p = &table[(word) + i % 32 * 32];                      \
      statement;                                                           \
    }                                                                      \
    if (sum == -12345) data[0] = 0;                                        \
  }

#define ATOMIC(name, word, statement) \
  LOCAL_ATOMIC(name, word, statement) GLOBAL_ATOMIC(name, word, statement)

ATOMIC(inc, WORD, atomic_inc(p))
ATOMIC(inc_used, WORD, sum += atomic_inc(p))
ATOMIC(dec, WORD, atomic_dec(p))
ATOMIC(add_one, WORD, atomic_add(p, 1))
ATOMIC(add_three, WORD, atomic_add(p, 3))
ATOMIC(add, WORD, atomic_add(p, own))
ATOMIC(maximum, WORD, atomic_max(p, own))
// Here the compiler can see that all lanes have one address.
ATOMIC(uniform_inc_used, 0, sum += atomic_inc(p))
ATOMIC(uniform_add, 0, atomic_add(p, own))
ATOMIC(uniform_add_used, 0, sum += atomic_add(p, own))
ATOMIC(uniform_max, 0, atomic_max(p, own))
ATOMIC(uniform_or, 0, atomic_or(p, own))
ATOMIC(uniform_xchg, 0, atomic_xchg(p, own))

// Each step is the function and one multiply-add, which keeps x between 1 and 2.
#define FUNCTION(name, expression)                       \
  __kernel void math_##name(__global float* data) {      \
    const float y = data[get_local_id(0) + 256];         \
    float x = data[get_local_id(0)];                     \
    _Pragma("unroll 16") for (int i = 0; i < 256; ++i) { \
      x = fma(expression, 0.01f, y);                     \
    }                                                    \
    if (x == -1.0f) data[0] = x;                         \
  }

FUNCTION(none, x)
FUNCTION(divide, y / x)
FUNCTION(sqrt, sqrt(x))
FUNCTION(rsqrt, rsqrt(x))
FUNCTION(exp, exp(x))
FUNCTION(log, log(x))
FUNCTION(pow, pow(x, y))
FUNCTION(sin, sin(x))
FUNCTION(cos, cos(x))
FUNCTION(tanh, tanh(x))
FUNCTION(atan2, atan2(x, y))
FUNCTION(native_divide, native_divide(y, x))
FUNCTION(native_rsqrt, native_rsqrt(x))
FUNCTION(native_exp, native_exp(x))
FUNCTION(native_sin, native_sin(x))
