// Cases without a payload share a variable with those that own one.
indirect enum Chain { case end, link(Token, Chain) }
enum State { case idle, counting(Int), holding(Token), both(Token, Token) }
func enums(_ steps: Int) {
  var state = State.idle
  var chain = Chain.end
  var spare: Token? = nil
  if let found = spare { show(found) }
  for step in 0..<steps {
    switch state {
    case .idle: state = .counting(step)
    case .counting(let n): state = .holding(Token(n))
    case .holding(let token):
      state = .both(token, Token(10 + step))
      chain = .link(token, chain)
    case .both(_, let second):
      spare = second
      state = .idle
    }
  }
  if case .link(let token, _) = chain { show(token) }
}
for steps in [0, 3, 9] { enums(steps) }
