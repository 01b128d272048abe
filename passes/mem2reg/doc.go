// Package mem2reg promotes stack slots to SSA values.
//
// A slot can be promoted if its address is used only to load and store the whole
// of it. Each load is then replaced by the value that the slot holds there, with
// phis where different values meet. That is the construction of Cytron, Ferrante,
// Rosen, Wegman and Zadeck, "Efficiently Computing Static Single Assignment Form
// and the Control Dependence Graph" (1991), pruned: only a phi that some load
// needs is made.
//
// In SIL, a slot that is changed a field at a time is first split into its fields.
//
// Placing phis and renaming are the same for both dialects, and are in package
// promote. This package says which slots qualify and what their accesses mean.
package mem2reg
