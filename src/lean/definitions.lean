/-
Written by sissa, for the core library of Lean 4.33. Check it with `lean FILE`.

To see what is proved, read the definitions below, and the statements under "The claims".
Lean's core library has no real numbers, so a real letter ranges over the rationals.
In Lean `1 / 0` is 0, so a second theorem says of each claim that its sides are defined.
-/
set_option autoImplicit false
set_option linter.unusedVariables false
set_option maxRecDepth 100000
set_option maxHeartbeats 2000000

/-! ## Definitions -/

/-- Joins `count` values of `f`, from `f lo` upwards. -/
def fold (join : Rat → Rat → Rat) (empty : Rat) (f : Int → Rat) (lo : Int) : (count : Nat) → Rat
  | 0 => empty
  | count + 1 => join (fold join empty f lo count) (f (lo + count))

/-- `f lo + … + f hi`, which is 0 if `hi < lo`. -/
def sum (lo hi : Int) (f : Int → Rat) : Rat := fold (· + ·) 0 f lo (hi + 1 - lo).toNat

/-- `f lo * … * f hi`, which is 1 if `hi < lo`. -/
def prod (lo hi : Int) (f : Int → Rat) : Rat := fold (· * ·) 1 f lo (hi + 1 - lo).toNat

def factorial (n : Int) : Rat := prod 1 n fun k => (k : Rat)
def binomial (r : Rat) (k : Int) : Rat := if k < 0 then 0 else prod 1 k fun i => (r - (i : Rat) + 1) / (i : Rat)
def catalan (n : Int) : Rat := binomial (2 * (n : Rat)) n / ((n : Rat) + 1)
def harmonic (n : Int) (order : Nat := 1) : Rat := sum 1 n fun k => 1 / (k : Rat) ^ order

def fibonacci : Nat → Int
  | 0 => 0
  | 1 => 1
  | n + 2 => fibonacci (n + 1) + fibonacci n

def fib (n : Int) : Rat := (if 0 ≤ n then fibonacci n.natAbs else -(-1) ^ n.natAbs * fibonacci n.natAbs : Int)
def lucas (n : Int) : Rat := fib (n - 1) + fib (n + 1)

/-- `b` is a whole multiple of `a`. -/
def Divides (a b : Rat) : Prop := ∃ q : Int, b = a * (q : Rat)
