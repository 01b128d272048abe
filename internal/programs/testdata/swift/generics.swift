// Known types are promoted beside those that must stay in memory.
protocol Named { func name() -> Int }
struct Holder<T>: Named { var value: T; var token: Token; func name() -> Int { token.name } }
func generic<T>(_ value: T) -> Holder<T> {
  var holder = Holder(value: value, token: Token(1))
  var copy = holder
  holder.token = Token(2)
  copy = holder
  return copy
}
func concrete(_ flag: Bool) {
  var holder = generic([Token(3)])
  if flag { holder.value = [] }
  var named: any Named = holder
  holder.token = Token(4)
  if flag { named = Holder(value: 0, token: holder.token) }
  print(named.name())
}
concrete(true)
concrete(false)
