// A JavaScript engine, with no main function.
#include "/usr/share/duktape/duktape.c"
