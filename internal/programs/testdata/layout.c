// Values seen through other types: unions, bit-fields, padding, vectors, overlap and restrict.
#include <complex.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef union { struct { char tag; int wide; } padded; uint8_t bytes[8]; double real; uint64_t bits; } Word;
typedef struct { unsigned low : 3; int middle : 11; unsigned high : 10; _Bool flag; } Fields;
typedef struct __attribute__((packed)) { char kind; long amount; short rest[3]; } Packed;
typedef struct { float x, y, z; } Point;
typedef int Lanes __attribute__((vector_size(16)));

static Word reversed(Word word) {
  Word copy = word;
  for (int i = 0; i < 8; i++) copy.bytes[i] = word.bytes[7 - i];
  return copy;
}

static Point cross(Point a, Point b) { return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

static Packed doubled(Packed p) {
  p.amount *= 2, p.rest[p.kind % 3] ^= p.amount;
  return p;
}

static int overlap(int *a, int *b, char *c) {
  *a = 1, *b = 2, c[1] = 3;
  return *a + *b;
}

static int compare_restricted(int *restrict a, const int *b) {
  *a = 5;
  if (a == b) *a = 6;
  return *a;
}

int main(void) {
  Word word = {.real = -1234.5678};
  Fields fields = {5, -700, 1000, 1};
  Packed packed = {4, 1234567, {1, 2, 3}};
  Lanes lanes = {1, 2, 3, 4};
  double complex z = 0.25 + 0.5 * I;
  unsigned __int128 wide = 1;
  long double precise = 1;
  atomic_int counter = 0;
  for (int i = 0; i < 40; i++) {
    word = reversed(word), word.bits += i;
    fields.low += i, fields.middle = fields.middle / 2 + fields.high / 4, fields.high ^= fields.low, fields.flag ^= 1;
    packed = doubled(packed), packed.amount %= 99991;
    lanes = (lanes * 3 + __builtin_shufflevector(lanes, lanes, 3, 0, 1, 2)) & 0xffff;
    z = z * I + 0.125, wide = wide * 7 + i, precise += precise / 3;
    atomic_fetch_add(&counter, lanes[i % 4]);
  }
  Point p = cross((Point){1, 2, 3}, (Point){-4, 5.5, 6});
  printf("%llx %u %d %u %d\n", (unsigned long long)word.bits, fields.low, fields.middle, fields.high, fields.flag);
  printf("%ld %d %d %g %g %llx %Lg %g\n", packed.amount, packed.rest[1], counter, creal(z), cimag(z),
         (unsigned long long)(wide >> 64), precise, p.x + p.y * p.z);

  char text[] = "abcdefghijkl";
  int cells[2] = {0};
  memmove(text + 2, text, 7), memset(text + 5, '-', 2), memcpy(cells, text + 3, 6);
  printf("%s %x\n", text, cells[0] ^ cells[1]);
  printf("%d\n", overlap(cells, cells, (char *)cells));
  printf("%d\n", overlap(cells, cells + 1, text));
  printf("%d\n", compare_restricted(cells, cells));
}
