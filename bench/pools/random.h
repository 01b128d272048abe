// A generator that gives the same numbers everywhere, and costs little.
static unsigned long long state = 88172645463325252ULL;

static inline unsigned next_random(void) {
  state ^= state << 13;
  state ^= state >> 7;
  state ^= state << 17;
  return (unsigned)(state >> 32);
}
