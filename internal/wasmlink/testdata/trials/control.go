package trials

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

func deferring() string {
	var j journal
	var nest func(int) int
	nest = func(depth int) (result int) {
		defer func() { result *= 2 }()
		for i := range depth {
			defer j.number(10*depth + i)
		}
		if depth == 0 {
			return 1
		}
		if depth%2 == 0 {
			defer j.say("even")
		}
		return nest(depth-1) + 1
	}
	j.number(nest(4))
	return string(j.text)
}

func (j *journal) catch(label string) {
	if raised := recover(); raised != nil {
		j.say(label + " caught " + raised.(string))
	}
}

//go:noinline
func raise(text string) int { panic(text) }

func panicking() string {
	var j journal
	for _, body := range []func() int{
		func() int { return raise("plain") },
		func() int { defer j.catch("inner"); return raise("stopped") + 1 },
		func() (result int) { defer j.catch("inner"); result = 7; return raise("keeps result") },
		func() int { defer raise("second"); return raise("first") },
		func() int { defer j.say("runs"); defer raise("in defer"); return 3 },
		func() int { defer func() { panic(recover().(string) + " again") }(); return raise("once") },
		func() int {
			defer func() {
				func() { defer j.catch("nested"); raise("aside") }()
				func() { defer j.catch("idle") }()
			}()
			return raise("under way")
		},
		func() int {
			for word := range strings.FieldsSeq("a b c") {
				if j.say(word); word == "b" {
					raise("in iterator")
				}
			}
			return 0
		},
	} {
		func() {
			defer j.catch("outer")
			j.number(body())
		}()
	}
	return string(j.text)
}

// mesh has loops with several entries, and an indirect call among them.
func mesh(r *random, below func(*random, int) int) (sum int) {
	switch below(r, 3) {
	case 0:
		goto b
	case 1:
		goto c
	}
a:
	if sum++; below(r, 2) == 0 {
		goto c
	}
b:
	if sum *= 3; below(r, 3) == 0 {
		goto a
	}
c:
	switch sum += 5; below(r, 5) {
	case 0, 1:
		goto a
	case 2, 3:
		goto b
	}
	return sum
}

func loops() string {
	var j journal
	r := random(1)
outer:
	for i := range 100 {
		for k := 0; ; k++ {
			switch r.below(20) {
			case 0:
				continue outer
			case 1, 2:
				j.number(mesh(&r, (*random).below))
			case 3:
				if i > 90 {
					break outer
				}
				fallthrough
			case 4:
				j.number(k)
			}
		}
	}
	return string(j.text)
}

var edges = []int64{0, 1, -1, 2, 31, 32, 63, 64, 255, -128, 1<<31 - 1, -1 << 31, 1 << 32, 1<<32 - 1, math.MaxInt64, math.MinInt64}

func mix[T int8 | uint8 | int16 | uint16 | int32 | uint32 | int64 | uint64](j *journal) {
	for _, x := range edges {
		sum := 0
		for _, y := range edges {
			a, b := T(x), T(y)
			for _, n := range [...]T{a + b, a - b, a * b, a / (b | 1), a % (b | 1), a << uint8(b), a >> uint8(b), a &^ b, -a, a + 100, min(a, b)} {
				sum = sum*31 + int(n)
			}
			for _, holds := range [...]bool{a < b, a <= b, a == b, !(a > b), a != 0, b == 0, a < 64, a == 127} {
				if sum *= 3; holds {
					sum++
				}
			}
		}
		j.number(sum)
	}
}

func arithmetic() string {
	var j journal
	for _, mix := range []func(*journal){mix[int8], mix[uint8], mix[int16], mix[uint16], mix[int32], mix[uint32], mix[int64], mix[uint64]} {
		mix(&j)
	}
	for _, x := range edges {
		high, low := bits.Mul64(uint64(x), 0x9e3779b97f4a7c15)
		j.number(int(high^low) + bits.Len64(uint64(x)) + bits.TrailingZeros32(uint32(x)))
		j.say(strconv.FormatFloat(float64(float32(x)/3)+0.1, 'g', -1, 64))
		nan := math.Sqrt(float64(x))
		j.truth(nan < 8)
		j.truth(!(nan >= 8))
	}
	return string(j.text)
}

// comparisons tries each length and place of a difference around the size of a word.
func comparisons() string {
	var j journal
	for size := range 40 {
		for place := range size + 1 {
			a := bytes.Repeat([]byte{0x81}, size+3)[3:]
			b := append(bytes.Clone(a), 0x80, 0x80)
			b[place] = 0x80 + byte(size%3*63)
			j.truth(bytes.Equal(a, b[:size]))
			j.number(bytes.Compare(a, b[:size]) + 3*strings.Compare(string(b), string(a)))
			j.number(bytes.IndexByte(b[:size], 0x80) + strings.IndexByte(string(b), 0))
		}
	}
	return string(j.text)
}

type pair struct {
	small [3]uint8
	wide  int64
	text  string
	part  float32
}

//go:noinline
func swap(a, b pair, flag bool, n int16) (pair, int16, pair, bool) {
	if flag {
		a.small[n&1]++
	}
	return b, -n, a, !flag
}

//go:noinline
func bump(n *int) { *n++ }

//go:noinline
func churn(steady, shared int, row [3]int, last uint8) (sum int) {
	for i := range steady {
		bump(&shared)
		row[i%3] += steady
		sum += shared + row[1] + int(last) + shared*row[1]
	}
	return sum
}

//go:noinline
func overwrite(steady int, p pair) (sum int) {
	for i := range steady {
		sum += int(p.wide) + steady
		p.wide += int64(i)
		sum += int(p.wide)
	}
	return sum
}

// frames passes values of odd sizes, and changes variables through pointers while calls and loops are under way.
func frames() string {
	var j journal
	a, b, flag, n := pair{wide: -1, text: "a"}, pair{part: 1.5, text: "b"}, false, int16(-3)
	var counts [5]int
	total, previous := 0, 0
	for i := range 20 {
		a, n, b, flag = swap(a, b, flag, n+int16(i))
		previous = total
		j.number(churn(i, total, [3]int{1, 2, 3}, 9) + overwrite(i, a))
		bump(&total)
		bump(&counts[i%5])
		func() { total += counts[2] }()
		j.say(a.text + b.text)
		j.number(int(a.small[0]) + int(b.small[1]) + int(a.wide) + int(b.part*2) + int(n) + total - previous)
	}
	return string(j.text)
}
