package analysis

import (
	"math"
	"slices"

	"github.com/optlet/optlet/ir"
)

// Updater puts one variable into pruned SSA form. Phis may go in the iterated
// frontier of the definitions (Cytron et al., "Efficiently Computing Static
// Single Assignment Form", 1991), but one is made only when a read reaches it,
// so no liveness is needed, and the cost does not depend on how long the
// variable lives. The graph must not change between Reset and Finish.
//
// Call Reset, Define and WillRead, then AtStart and AtEnd, then Finish.
type Updater struct {
	// Unreachable is what a phi takes from a block that is never entered.
	// Reset clears it, which means undef.
	Unreachable ir.Value
	// LiveIn, if set, is true of at least the blocks whose start leads to a read with
	// no definition between. It spares the search for phis elsewhere. Reset clears it.
	LiveIn func(ir.Block) bool

	f   *ir.Func
	dom *DomTree
	typ ir.Type

	sites  []site
	siteOf []uint32 // for each block; zero is the site above the entry
	// Reads are at positions firstRead to lastRead of the dominator preorder.
	firstRead, lastRead uint32

	sealed  bool
	regions []uint64 // a position in the preorder, then the site that rules from there on
	sorted  []uint64
	blocks  []ir.Block
	phis    []ir.Value
	work    []ir.Value
}

// site is a block that defines the variable, or where definitions meet, or both.
type site struct {
	block          ir.Block
	above          uint32 // the nearest site that strictly dominates it
	out, phi       ir.Value
	defines, joins bool
}

// Reset starts on another variable.
func (u *Updater) Reset(f *ir.Func, dom *DomTree, typ ir.Type) {
	for _, s := range u.sites {
		u.siteOf[s.block] = 0
	}
	u.f, u.dom, u.typ, u.Unreachable, u.LiveIn = f, dom, typ, 0, nil
	u.siteOf = ir.Extended(u.siteOf, f.NumBlocks())
	u.sites = append(u.sites[:0], site{})
	u.firstRead, u.lastRead = math.MaxUint32, 0
	u.sealed, u.phis = false, u.phis[:0]
}

// Define says that the variable holds v at the end of b. V may be zero for now,
// and be given by another call before a read needs it; only such calls may
// follow the first read.
func (u *Updater) Define(b ir.Block, v ir.Value) {
	s := u.siteFor(b)
	s.defines, s.out = true, v
}

// WillRead promises that AtStart is called for b. It is optional, but if it is
// called at all, it must be for every such block. It lets the updater ignore all
// that lies outside a definition that dominates every read.
func (u *Updater) WillRead(b ir.Block) {
	if enter, exit := u.dom.Subtree(b); exit != 0 {
		u.firstRead, u.lastRead = min(u.firstRead, enter), max(u.lastRead, enter)
	}
}

// AtEnd returns the variable's value at the end of b.
func (u *Updater) AtEnd(b ir.Block) ir.Value {
	if s := &u.sites[u.siteOf[b]]; s.defines && u.dom.Reachable(b) {
		return s.out
	}
	return u.AtStart(b)
}

// AtStart returns the variable's value on entry to b. A new phi has no operands
// until Finish.
func (u *Updater) AtStart(b ir.Block) ir.Value {
	if !u.dom.Reachable(b) {
		if u.Unreachable == 0 {
			return u.f.Undef(u.typ)
		}
		return u.Unreachable
	}
	switch s, joins := u.ruler(b); {
	case joins:
		return u.phiOf(s)
	case s.defines:
		return s.out
	}
	return u.f.Undef(u.typ)
}

// Reaching says where the value on entry to the reachable block b comes from, and
// makes nothing: the start of a block where definitions join, or else the end of
// one that defines it, or zero.
func (u *Updater) Reaching(b ir.Block) (from ir.Block, joins bool) {
	s, joins := u.ruler(b)
	return s.block, joins
}

// NumSites counts the blocks known to define the variable or to join its definitions.
func (u *Updater) NumSites() int { return len(u.sites) - 1 }

func (u *Updater) ruler(b ir.Block) (s *site, joins bool) {
	if !u.sealed {
		u.seal()
	}
	switch s = &u.sites[u.siteOf[b]]; {
	case s.joins:
		return s, true
	case s.block == b:
		s = &u.sites[s.above]
	default:
		enter, _ := u.dom.Subtree(b)
		after, _ := slices.BinarySearch(u.regions, uint64(enter+1)<<32)
		s = &u.sites[uint32(u.regions[after-1])]
	}
	return s, s.joins && !s.defines
}

// Finish fills the new phis, and replaces each for which simplify returns a
// value. It returns those that stay, in a slice that the next Reset reuses.
func (u *Updater) Finish(simplify func(phi ir.Value) ir.Value) []ir.Value {
	f := u.f
	for i := 0; i < len(u.phis); i++ {
		phi := u.phis[i]
		preds := u.dom.Preds(f.BlockOf(phi))
		f.ReserveOperands(phi, 2*len(preds))
		for _, pred := range preds {
			f.AddIncoming(phi, u.AtEnd(pred), pred)
		}
	}
	work := append(u.work[:0], u.phis...)
	for len(work) > 0 {
		phi := work[len(work)-1]
		work = work[:len(work)-1]
		if f.Op(phi) != ir.Phi {
			continue
		}
		if same := simplify(phi); same != 0 {
			for _, user := range f.Uses(phi) {
				if u.sites[u.siteOf[f.BlockOf(user)]].phi == user {
					work = append(work, user)
				}
			}
			f.Replace(phi, same)
		}
	}
	u.work = work
	u.phis = slices.DeleteFunc(u.phis, func(phi ir.Value) bool { return f.Op(phi) != ir.Phi })
	return u.phis
}

func (u *Updater) siteFor(b ir.Block) *site {
	if u.siteOf[b] == 0 {
		u.siteOf[b] = uint32(len(u.sites))
		u.sites = append(u.sites, site{block: b})
	}
	return &u.sites[u.siteOf[b]]
}

func (u *Updater) phiOf(s *site) ir.Value {
	if s.phi == 0 {
		s.phi = u.f.New(ir.Phi, u.typ)
		u.f.InsertBefore(s.phi, u.f.First(s.block))
		u.phis = append(u.phis, s.phi)
	}
	return s.phi
}

// seal finds where definitions meet, and which site rules each block.
func (u *Updater) seal() {
	u.sealed = true
	within := u.coveringDefinition()
	blocks := u.blocks[:0]
	for _, s := range u.sites[1:] {
		if within == 0 && u.dom.Reachable(s.block) || u.dom.Dominates(within, s.block) {
			blocks = append(blocks, s.block)
		}
	}
	if numDefs := len(blocks); within == 0 || numDefs > 1 {
		blocks = u.dom.prunedFrontier(blocks, blocks, within, u.LiveIn)
		for _, b := range blocks[numDefs:] {
			u.siteFor(b).joins = true
		}
	}
	u.sorted = u.sorted[:0]
	for _, b := range blocks {
		enter, _ := u.dom.Subtree(b)
		u.sorted = append(u.sorted, uint64(enter)<<32|uint64(u.siteOf[b]))
	}
	slices.Sort(u.sorted)
	u.blocks, u.regions = blocks, append(u.regions[:0], 0)

	current := uint32(0)
	for _, key := range slices.Compact(u.sorted) {
		current = u.leaveSites(current, uint32(key>>32))
		u.sites[uint32(key)].above, current = current, uint32(key)
		u.startRegion(uint32(key>>32), current)
	}
	u.leaveSites(current, math.MaxUint32)
}

// leaveSites climbs out of the sites whose subtrees end by the position.
func (u *Updater) leaveSites(current, position uint32) uint32 {
	for current != 0 {
		_, exit := u.dom.Subtree(u.sites[current].block)
		if exit > position {
			break
		}
		current = u.sites[current].above
		u.startRegion(exit, current)
	}
	return current
}

func (u *Updater) startRegion(position, ruler uint32) {
	if last := len(u.regions) - 1; uint32(u.regions[last]>>32) == position {
		u.regions = u.regions[:last]
	}
	u.regions = append(u.regions, uint64(position)<<32|uint64(ruler))
}

// coveringDefinition returns the deepest defining block that strictly dominates
// every promised read, or zero. No value from outside its subtree reaches a read.
func (u *Updater) coveringDefinition() ir.Block {
	if u.firstRead > u.lastRead {
		return 0
	}
	var best ir.Block
	deepest := uint32(0)
	for _, s := range u.sites[1:] {
		if enter, exit := u.dom.Subtree(s.block); enter < u.firstRead && u.lastRead < exit && enter >= deepest {
			best, deepest = s.block, enter
		}
	}
	return best
}
