// Values are carried around nested loops, and out of them by break and continue.
func loops(_ limit: Int) -> Token? {
  var best: Token? = nil
  var i = 0
  outer: while i < limit {
    var inner = Token(100 + i)
    i = i + 1
    var j = 0
    repeat {
      j = j + 1
      if j == 2 { continue }
      if i == 2 { continue outer }
      if i + j == 7 { break outer }
      best = inner
      inner = Token(110 + 10 * i + j)
    } while j < 3
    show(inner)
  }
  return best
}
for limit in [0, 1, 6] { show(loops(limit)) }
