// Unusual control flow: computed and irreducible gotos, fall-through, setjmp, varargs and VLAs.
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

enum { PUSH, ADD, MULTIPLY, COPY, SWAP, LOOP, HALT };

static long interpret(const signed char *code, int trips) {
  static void *const targets[] = {&&push, &&add, &&multiply, &&copy, &&swap, &&loop, &&halt};
  long stack[8], *top = stack, held;
  goto *targets[*code++];
push: *++top = *code++; goto *targets[*code++];
add: top[-1] += top[0], top--; goto *targets[*code++];
multiply: top[-1] = top[-1] * top[0] % 1000003, top--; goto *targets[*code++];
copy: top[1] = top[0], top++; goto *targets[*code++];
swap: held = top[0], top[0] = top[-1], top[-1] = held; goto *targets[*code++];
loop: code += --trips ? *code : 1; goto *targets[*code++];
halt: return *top;
}

static int collatz(unsigned n) {
  int steps = 0;
  if (n & 1) goto odd;
even:
  n /= 2, steps++;
  if (!(n & 1)) goto even;
odd:
  if (n == 1) return steps;
  n = 3 * n + 1, steps++;
  goto even;
}

static void unrolled_sum(int *total, const int *from, int count) {
  int rounds = (count + 2) / 3;
  switch (count % 3) {
    do {
    case 0: *total += *from++;
    case 2: *total += *from++;
    case 1: *total += *from++;
    } while (--rounds);
  }
}

static double weigh(const char *kinds, ...) {
  va_list arguments;
  va_start(arguments, kinds);
  double sum = 0;
  for (; *kinds; kinds++) sum = sum * 2 + (*kinds == 'i' ? va_arg(arguments, int) : va_arg(arguments, double));
  va_end(arguments);
  return sum;
}

static jmp_buf retry;
static int attempts;
static void fail_twice(int *progress) {
  ++*progress;
  if (++attempts < 3) longjmp(retry, attempts);
}

static int recover(int *progress) {
  volatile int seen = 0;
  *progress = 10;
  if (setjmp(retry)) seen += *progress;
  fail_twice(progress);
  return seen + *progress;
}

int main(void) {
  const signed char code[] = {PUSH, 3, COPY, MULTIPLY, PUSH, 7, SWAP, ADD, LOOP, -7, HALT};
  int progress;
  printf("%ld %d %d\n", interpret(code, 20), collatz(27), collatz(40));
  printf("%g %d\n", weigh("idid", 1, 2.5, -3, 0.125), recover(&progress));
  for (int count = 1; count < 9; count++) {
    int squares[count];
    for (int i = 0; i < count; i++) squares[i] = i * i + 1;
    unrolled_sum(&squares[count / 2], squares, count);
    printf("%d\n", squares[count / 2]);
  }
}
