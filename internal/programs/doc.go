// Package programs holds only tests: C and C++ programs, ours and Csmith's, must
// print the same before and after every pass.
package programs
