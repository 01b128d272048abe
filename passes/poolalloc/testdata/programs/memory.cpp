// When memory runs out, new runs the handler and then throws.
#include <cstdio>
#include <new>

static int warnings;

int main() {
  std::set_new_handler([] { warnings++, std::set_new_handler(nullptr); });
  volatile size_t huge = size_t(1) << 62;
  try {
    char *volatile bytes = new char[huge]; // pooled
    delete[] bytes;
  } catch (const std::bad_alloc &) {
    std::printf("refused after %d\n", warnings);
  }
}
