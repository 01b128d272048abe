// Linked into every build: reports the peak resident memory, in KB, at exit.
// The figure that wait4 gives would include the parent's.
#include <stdio.h>

__attribute__((destructor)) static void report_peak(void) {
  char line[256];
  long peak = 0;
  FILE *status = fopen("/proc/self/status", "r");
  while (status && fgets(line, sizeof line, status)) sscanf(line, "VmHWM: %ld", &peak);
  fprintf(stderr, "%ld\n", peak);
}
