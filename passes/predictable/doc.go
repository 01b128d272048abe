// Package predictable is predictable-memopt: Swift's mandatory memory
// optimization, for SIL and LLVM IR alike.
//
// An allocation is cut into elements wherever a write begins or ends, so that
// every write covers whole elements. The writes of each element are put into SSA
// form (Cytron et al., "Efficiently Computing Static Single Assignment Form",
// 1991), as a graph beside the code. An element is available at a read if every
// write that the graph leads back to supplies a value. Nothing is changed until
// that is known; then each read is replaced by values taken at those writes,
// joined by phis, with smaller loads for what is missing. An allocation that
// nothing needs any more is removed.
//
// Whether a load is replaced depends on the uses of its allocation alone, unless
// the new phis and loads would be out of all proportion to the function.
package predictable
