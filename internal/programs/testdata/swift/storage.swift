// What a struct stores is not always what its source shows.
struct Hidden {
  private var secret = Token(1)
  var observed = 0 { didSet { print("set", oldValue) } }
  var computed: Int { secret.name }
  static let shared = 0
  var plain = Token(4)
}
struct Loose { unowned var owner: Token; var own: Token }
struct Weak { weak var owner: Token?; var own: Token }
func storage(_ flag: Bool) {
  var hidden = Hidden()
  if flag { hidden.plain = Token(5) }
  var loose = Loose(owner: hidden.plain, own: Token(6))
  loose.own = Token(7)
  var weak = Weak(owner: loose.own, own: Token(8))
  weak.own = Token(9)
  print(hidden.computed, loose.owner.name, weak.owner?.name ?? 0)
}
storage(true)
storage(false)
