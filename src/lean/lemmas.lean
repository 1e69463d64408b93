/-! ## Lemmas, the same in every file -/

section
open Lean.Grind.CommRing (Expr Poly)
variable {a b i j k l m n lo hi : Int} {w x y z : Rat} {f : Int → Rat} {d : Nat}

/-! ### Identities between fractions, decided by multiplying out -/

abbrev Atoms := Lean.RArray Rat

/-- `x` is the quotient of the polynomials `p` and `q` in the atoms. -/
structure Is (c : Atoms) (x : Rat) (p q : Expr) : Prop where
  ne : q.denote c ≠ 0
  eq : x * q.denote c = p.denote c

structure IntIs (c : Atoms) (a : Int) (p : Expr) : Prop where
  eq : (a : Rat) = p.denote c

section
variable {c : Atoms} {p q r s : Expr}
theorem denote_num : (Expr.natCast d).denote c = (d : Rat) := rfl
theorem denote_one : (Expr.natCast 1).denote c = (1 : Rat) := rfl
theorem denote_neg : p.neg.denote c = -p.denote c := rfl
theorem denote_add : (p.add q).denote c = p.denote c + q.denote c := rfl
theorem denote_sub : (p.sub q).denote c = p.denote c - q.denote c := rfl
theorem denote_mul : (p.mul q).denote c = p.denote c * q.denote c := rfl
theorem denote_pow : (p.pow d).denote c = p.denote c ^ d := rfl

theorem mul_left_comm : x * (y * z) = y * (x * z) := by rw [← Rat.mul_assoc, Rat.mul_comm x, Rat.mul_assoc]
theorem mul_ne (hx : x ≠ 0) (hy : y ≠ 0) : x * y ≠ 0 := fun h => (Rat.mul_eq_zero.1 h).elim hx hy
theorem left_ne (h : z = x * y) (hz : z ≠ 0) : x ≠ 0 := fun hx => hz (by rw [h, hx, Rat.zero_mul])
theorem pow_ne (h : x ≠ 0) : x ^ d ≠ 0 := by
  induction d with
  | zero => rw [Rat.pow_zero]; decide
  | succ d ih => rw [Rat.pow_succ]; exact mul_ne ih h

theorem IntIs.atom (i : Nat) (h : (a : Rat) = c.get i) : IntIs c a (.var i) := ⟨h⟩
theorem IntIs.num : IntIs c (OfNat.ofNat d) (.natCast d) := ⟨rfl⟩
theorem IntIs.neg (h : IntIs c a p) : IntIs c (-a) p.neg := ⟨by rw [Rat.intCast_neg, h.eq]; rfl⟩
theorem IntIs.add (g : IntIs c a p) (h : IntIs c b q) : IntIs c (a + b) (p.add q) :=
  ⟨by rw [Rat.intCast_add, g.eq, h.eq]; rfl⟩
theorem IntIs.sub (g : IntIs c a p) (h : IntIs c b q) : IntIs c (a - b) (p.sub q) :=
  ⟨by rw [Rat.intCast_sub, g.eq, h.eq]; rfl⟩
theorem IntIs.mul (g : IntIs c a p) (h : IntIs c b q) : IntIs c (a * b) (p.mul q) :=
  ⟨by rw [Rat.intCast_mul, g.eq, h.eq]; rfl⟩

theorem Is.whole (h : x = p.denote c) : Is c x p (.natCast 1) :=
  ⟨by rw [denote_one]; decide, by rw [denote_one, Rat.mul_one, h]⟩
theorem Is.atom (i : Nat) (h : x = c.get i) : Is c x (.var i) (.natCast 1) := .whole h
theorem Is.num : Is c (OfNat.ofNat d) (.natCast d) (.natCast 1) := .whole rfl
theorem Is.cast (h : IntIs c a p) : Is c (a : Rat) p (.natCast 1) := .whole h.eq
theorem Is.rw (e : x = y) (h : Is c y p q) : Is c x p q := e ▸ h
theorem Is.neg (h : Is c x p q) : Is c (-x) p.neg q := ⟨h.ne, by rw [denote_neg, ← h.eq, Rat.neg_mul]⟩
theorem Is.add (g : Is c x p q) (h : Is c y r s) : Is c (x + y) ((p.mul s).add (r.mul q)) (q.mul s) :=
  ⟨mul_ne g.ne h.ne, by simp only [denote_add, denote_mul, ← g.eq, ← h.eq]; grind⟩
theorem Is.sub (g : Is c x p q) (h : Is c y r s) : Is c (x - y) ((p.mul s).add (r.neg.mul q)) (q.mul s) :=
  .rw (Rat.sub_eq_add_neg x y) (g.add h.neg)
theorem Is.mul (g : Is c x p q) (h : Is c y r s) : Is c (x * y) (p.mul r) (q.mul s) :=
  ⟨mul_ne g.ne h.ne, by simp only [denote_mul, ← g.eq, ← h.eq]; grind⟩
theorem Is.div (g : Is c x p q) (h : Is c y r s) (ne : y ≠ 0) : Is c (x / y) (p.mul s) (q.mul r) :=
  g.mul ⟨h.eq ▸ mul_ne ne h.ne, by rw [← h.eq, ← Rat.mul_assoc]; exact (congrArg (· * _) (Rat.inv_mul_cancel y ne)).trans (Rat.one_mul _)⟩
theorem Is.pow (h : Is c x p q) : Is c (x ^ d) (p.pow d) (q.pow d) :=
  ⟨pow_ne h.ne, by rw [denote_pow, denote_pow, ← h.eq]; exact (Lean.Grind.CommSemiring.mul_pow _ _ d).symm⟩

theorem ring (c : Atoms) (g : Is c x p q) (h : Is c y r s)
    (same : (p.mul s).toPoly_k.beq' (r.mul q).toPoly_k = true := by decide +kernel) : x = y := by
  have e := Expr.eq_of_toPoly_eq c (p.mul s) (r.mul q) (by simpa using same)
  rw [denote_mul, denote_mul, ← g.eq, ← h.eq] at e
  have := mul_ne g.ne h.ne
  grind
end

theorem via {P : Rat → Prop} (e : x = y) (h : P y) : P x := e ▸ h

/-! ### Induction -/

/-- `P` holds at `d` integers in a row, from `n` on. -/
def Run (P : Int → Prop) (n : Int) : (d : Nat) → Prop
  | 0 => True
  | d + 1 => P n ∧ Run P (n + 1) d

theorem Run.next {P : Int → Prop} (h : Run P n d) (last : P (n + d)) : P n ∧ Run P (n + 1) d := by
  induction d generalizing n with
  | zero => exact ⟨by simpa using last, trivial⟩
  | succ d ih => exact ⟨h.1, ih h.2 (by rwa [show n + 1 + d = n + (d + 1 : Nat) by omega])⟩

theorem upwards (P : Int → Prop) (base : P a) (step : ∀ n, a ≤ n → P n → P (n + 1)) (n : Int) (h : a ≤ n) : P n := by
  obtain ⟨d, rfl⟩ := Int.le.dest h
  induction d with
  | zero => simpa using base
  | succ d ih => rw [Int.natCast_succ, ← Int.add_assoc]; exact step _ (by omega) (ih (by omega))

theorem induct (P : Int → Prop) (a : Int) (d : Nat) (base : Run P a d)
    (step : ∀ n, a ≤ n → Run P n d → P (n + OfNat.ofNat d)) (n : Int) (h : a ≤ n) : P n :=
  have run := upwards (Run P · d) base (fun n h run => (run.next (step n h run)).2) n h
  (run.next (step n h run)).1

theorem peel (P : Int → Prop) (a b : Int) (base : P a) (rest : ∀ n, b ≤ n → P n) (e : b = a + 1)
    (n : Int) (h : a ≤ n) : P n :=
  if same : a = n then same ▸ base else rest n (by omega)

theorem both_ways (P : Int → Prop) (up : ∀ n, 0 ≤ n → P n) (down : ∀ n, 0 ≤ n → P (-n)) (n : Int) : P n :=
  if h : 0 ≤ n then up n h else Int.neg_neg n ▸ down (-n) (by omega)

theorem halves (P : Int → Prop) (r n : Int) (all : ∀ m, n = 2 * m + r → P (2 * m + r)) (h : n % 2 = r) : P n :=
  have e : n = 2 * (n / 2) + r := by omega
  e ▸ all (n / 2) e

/-! ### Sums and products -/

theorem fold_last {join empty} (h : hi = m + 1 ∧ lo ≤ hi) :
    fold join empty f lo (hi + 1 - lo).toNat = join (fold join empty f lo (m + 1 - lo).toNat) (f hi) := by
  rw [show (hi + 1 - lo).toNat = (m + 1 - lo).toNat + 1 by omega, fold]; congr 2; omega

theorem sum_last (h : hi = m + 1 ∧ lo ≤ hi) : sum lo hi f = sum lo m f + f hi := fold_last h
theorem prod_last (h : hi = m + 1 ∧ lo ≤ hi) : prod lo hi f = prod lo m f * f hi := fold_last h
theorem sum_empty (h : hi < lo) : sum lo hi f = 0 := by rw [sum, show (hi + 1 - lo).toNat = 0 by omega, fold]
theorem prod_empty (h : hi < lo) : prod lo hi f = 1 := by rw [prod, show (hi + 1 - lo).toNat = 0 by omega, fold]
theorem sum_same (h : lo = a ∧ hi = b) : sum lo hi f = sum a b f := by rw [h.1, h.2]
theorem prod_same (h : lo = a ∧ hi = b) : prod lo hi f = prod a b f := by rw [h.1, h.2]

theorem sum_first (h : l = lo + 1 ∧ lo ≤ hi) : sum lo hi f = f lo + sum l hi f := by
  refine upwards (fun n => sum lo n f = f lo + sum l n f) ?_ (fun n _ ih => ?_) hi h.2
  · rw [sum_last (m := lo - 1) (by omega), sum_empty (by omega), sum_empty (by omega), Rat.add_comm]
  · rw [sum_last (m := n) (by omega), sum_last (lo := l) (m := n) (by omega), ih, Rat.add_assoc]

theorem prod_first (h : l = lo + 1 ∧ lo ≤ hi) : prod lo hi f = f lo * prod l hi f := by
  refine upwards (fun n => prod lo n f = f lo * prod l n f) ?_ (fun n _ ih => ?_) hi h.2
  · rw [prod_last (m := lo - 1) (by omega), prod_empty (by omega), prod_empty (by omega), Rat.mul_comm]
  · rw [prod_last (m := n) (by omega), prod_last (lo := l) (m := n) (by omega), ih, Rat.mul_assoc]

theorem telescope (G : Int → Rat) (step : ∀ k, lo ≤ k → k ≤ hi → f k = G (k + 1) - G k) (h : lo - 1 ≤ hi) :
    sum lo hi f = G (hi + 1) - G lo := by
  refine upwards (fun n => n ≤ hi → sum lo n f = G (n + 1) - G lo) (fun _ => ?_) (fun n _ ih _ => ?_) hi h (by omega)
  · rw [sum_empty (by omega), Int.sub_add_cancel, Rat.sub_self]
  · rw [sum_last (m := n) (by omega), ih (by omega), step _ (by omega) (by omega)]; clear ih step; grind

theorem fold_each {join empty} (P : Rat → Prop) (none : P empty) (both : ∀ {x y}, P x → P y → P (join x y))
    (each : ∀ k, lo ≤ k → k ≤ hi → P (f k)) : P (fold join empty f lo (hi + 1 - lo).toNat) := by
  suffices ∀ d, d ≤ (hi + 1 - lo).toNat → P (fold join empty f lo d) from this _ (Nat.le_refl _)
  intro d h
  induction d with
  | zero => exact none
  | succ d ih => exact both (ih (by omega)) (each _ (by omega) (by omega))

theorem sum_nonneg (h : ∀ k, lo ≤ k → k ≤ hi → 0 ≤ f k) : 0 ≤ sum lo hi f :=
  fold_each (0 ≤ ·) (by decide) Rat.add_nonneg h
theorem prod_nonneg (h : ∀ k, lo ≤ k → k ≤ hi → 0 ≤ f k) : 0 ≤ prod lo hi f :=
  fold_each (0 ≤ ·) (by decide) Rat.mul_nonneg h
theorem prod_pos (h : ∀ k, lo ≤ k → k ≤ hi → 0 < f k) : 0 < prod lo hi f := fold_each (0 < ·) (by decide) Rat.mul_pos h
theorem prod_ne (h : ∀ k, lo ≤ k → k ≤ hi → f k ≠ 0) : prod lo hi f ≠ 0 := fold_each (· ≠ 0) (by decide) mul_ne h

/-! ### Powers -/

theorem zpow_same (h : a = b) : x ^ a = x ^ b := by rw [h]
theorem zpow_num (h : a = (d : Int)) : x ^ a = x ^ d := h ▸ Rat.zpow_natCast x d
theorem zpow_minus (h : a = -b) : x ^ a = 1 / x ^ b := by
  rw [h, Rat.div_def, Rat.one_mul]; exact Lean.Grind.Field.zpow_neg x b
theorem zpow_split (ne : x ≠ 0) (h : n = a + b) : x ^ n = x ^ a * x ^ b := h ▸ Rat.zpow_add ne a b

theorem zpow_natural (h : n = a + b ∧ 0 ≤ a ∧ 0 ≤ b) : x ^ n = x ^ a * x ^ b := by
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le h.2.1
  obtain ⟨b, rfl⟩ := Int.eq_ofNat_of_zero_le h.2.2
  rw [h.1]; exact Lean.Grind.Semiring.pow_add x a b

theorem zpow_mul (h : z = x * y) : z ^ n = x ^ n * y ^ n := by
  have natural (d : Nat) : z ^ d = x ^ d * y ^ d := h ▸ Lean.Grind.CommSemiring.mul_pow x y d
  obtain ⟨d, rfl | rfl⟩ := n.eq_nat_or_neg
  · exact natural d
  · simp only [Rat.zpow_neg, Rat.zpow_natCast, natural, Rat.inv_mul_rev]; exact Rat.mul_comm _ _

theorem zpow_base (h : x = y) : x ^ n = y ^ n := by rw [h]

theorem zpow_unit (h : x = 1) : x ^ n = 1 := by
  have natural (d : Nat) : x ^ d = 1 := by rw [h]; exact Lean.Grind.Semiring.one_pow d
  obtain ⟨d, rfl | rfl⟩ := n.eq_nat_or_neg
  · exact natural d
  · rw [Rat.zpow_neg, Rat.zpow_natCast, natural]; decide +kernel

theorem zpow_div (h : z = x / y) (ne : y ≠ 0) : z ^ n = x ^ n / y ^ n := by
  rw [zpow_mul (x := x) (y := y⁻¹) h, Rat.div_def, Rat.inv_eq_of_mul_eq_one (a := y ^ n) (b := y⁻¹ ^ n)]
  rw [← zpow_mul rfl, zpow_unit (Rat.mul_inv_cancel y ne)]

theorem zpow_sign (n : Int) : (-1 : Rat) ^ n = 1 ∨ (-1 : Rat) ^ n = -1 := by
  have h : (-1 : Rat) ^ n * (-1) ^ n = 1 := by rw [← zpow_mul rfl, zpow_unit (by decide +kernel)]
  generalize (-1 : Rat) ^ n = x at h
  have := (Rat.mul_eq_zero (a := x - 1) (b := x + 1)).1 (by grind)
  grind

/-! ### Sequences -/

theorem factorial_eq : factorial n = prod 1 n fun k => (k : Rat) := rfl
theorem harmonic_eq : harmonic n d = sum 1 n fun k => 1 / (k : Rat) ^ d := rfl
theorem lucas_eq : lucas n = fib (n - 1) + fib (n + 1) := rfl
theorem catalan_eq : catalan n = binomial (2 * (n : Rat)) n / ((n : Rat) + 1) := rfl
theorem binomial_below (h : k < 0) : binomial x k = 0 := if_pos h
theorem binomial_eq (h : 0 ≤ k) : binomial x k = prod 1 k fun i => (x - (i : Rat) + 1) / (i : Rat) := if_neg (by omega)

theorem binomial_factorials (e : x = (n : Rat)) (h : m = n - k ∧ 0 ≤ k ∧ k ≤ n) :
    binomial x k = factorial n / (factorial k * factorial m) := by
  have cast {i : Int} (h : 1 ≤ i) : (i : Rat) ≠ 0 := fun e => by have := Rat.intCast_eq_zero_iff.1 e; omega
  have ne (i : Int) : factorial i ≠ 0 := prod_ne fun _ h _ => cast h
  suffices k ≤ n → binomial x k * (factorial k * factorial (n - k)) = factorial n by
    rw [← this h.2.2, h.1, Rat.mul_div_cancel (mul_ne (ne _) (ne _))]
  refine upwards (fun k => k ≤ n → binomial x k * (factorial k * factorial (n - k)) = factorial n) ?_ ?_ k h.2.1
  · intro _; rw [binomial_eq (by omega), factorial, prod_empty (by omega), prod_empty (by omega)]; simp
  · intro k _ ih _
    rw [← ih (by omega), binomial_eq (by omega), binomial_eq (by omega), prod_last (m := k) (by omega)]
    simp only [factorial]
    rw [prod_last (hi := k + 1) (m := k) (by omega), prod_last (hi := n - k) (m := n - (k + 1)) (by omega)]
    rw [show ((n - k : Int) : Rat) = (x - (k + 1 : Int) + 1) / (k + 1 : Int) * (k + 1 : Int) by
      rw [Rat.div_mul_cancel (cast (by omega)), e]; clear ih ne cast; grind]
    simp only [Rat.mul_assoc, Rat.mul_comm, mul_left_comm]

theorem fib_zero (h : n = 0) : fib n = 0 := by rw [h]; decide +kernel
theorem fib_one (h : n = 1) : fib n = 1 := by rw [h]; decide +kernel

theorem fib_down (h : a = n - 1 ∧ b = n - 2) : fib n = fib a + fib b := by
  obtain ⟨rfl, rfl⟩ := h
  by_cases one : n = 1
  · rw [one]; decide +kernel
  by_cases zero : n = 0
  · rw [zero]; decide +kernel
  simp only [fib, ← Rat.intCast_add]; congr 1
  by_cases h : 0 ≤ n
  · rw [if_pos h, if_pos (by omega), if_pos (by omega), show n.natAbs = (n - 2).natAbs + 2 by omega,
      show (n - 1).natAbs = (n - 2).natAbs + 1 by omega, fibonacci]
  · rw [if_neg h, if_neg (by omega), if_neg (by omega), show (n - 2).natAbs = n.natAbs + 2 by omega,
      show (n - 1).natAbs = n.natAbs + 1 by omega, fibonacci]
    grind

theorem fib_up (h : a = n + 2 ∧ b = n + 1) : fib n = fib a - fib b := by
  rw [fib_down (n := a) (a := b) (b := n) (by omega), Rat.add_comm, Rat.add_sub_cancel]

/-! ### Signs -/

theorem eq_iff : x = y ↔ x - y = 0 := by grind
theorem lt_iff : x < y ↔ 0 < y - x := Rat.lt_iff_sub_pos x y
theorem le_iff : x ≤ y ↔ 0 ≤ y - x := Rat.le_iff_sub_nonneg x y
theorem ne_iff : x ≠ y ↔ x - y ≠ 0 := by grind
theorem zero_add (g : x = 0) (h : y = 0) : x + y = 0 := by rw [g, h, Rat.add_zero]
theorem zero_mul (h : y = 0) : x * y = 0 := by rw [h, Rat.mul_zero]
theorem pos_add (g : 0 < x) (h : 0 ≤ y) : 0 < x + y := by grind
theorem add_pos (g : 0 ≤ x) (h : 0 < y) : 0 < x + y := by grind
theorem div_pos (g : 0 < x) (h : 0 < y) : 0 < x / y := Rat.mul_pos g (Rat.inv_pos.2 h)
theorem div_nonneg (g : 0 ≤ x) (h : 0 < y) : 0 ≤ x / y := Rat.mul_nonneg g (Rat.le_of_lt (Rat.inv_pos.2 h))
theorem neg_ne (h : x ≠ 0) : -x ≠ 0 := by grind
theorem div_ne (g : x ≠ 0) (h : y ≠ 0) : x / y ≠ 0 := left_ne (Rat.div_mul_cancel h).symm g
theorem zpow_ne (h : x ≠ 0) : x ^ n ≠ 0 :=
  left_ne (zpow_split (n := 0) (b := -n) h (by omega)) (by rw [Rat.zpow_zero]; decide)

theorem square_nonneg : 0 ≤ x ^ 2 := by
  rcases Rat.nonneg_total x with h | h <;> have := Rat.mul_nonneg h h <;> grind
theorem square_pos (h : x ≠ 0) : 0 < x ^ 2 := Rat.lt_of_le_of_ne square_nonneg (pow_ne h).symm

/-! ### Divisibility -/

def Whole (x : Rat) : Prop := ∃ q : Int, x = (q : Rat)

theorem Whole.cast : Whole (a : Rat) := ⟨a, rfl⟩
theorem Whole.num : Whole (OfNat.ofNat d) := ⟨d, rfl⟩
theorem Whole.fib : Whole (fib n) := ⟨_, rfl⟩
theorem Whole.neg : Whole x → Whole (-x) | ⟨a, e⟩ => ⟨-a, by rw [e, Rat.intCast_neg]⟩
theorem Whole.add : Whole x → Whole y → Whole (x + y) | ⟨a, g⟩, ⟨b, h⟩ => ⟨a + b, by rw [g, h, Rat.intCast_add]⟩
theorem Whole.sub : Whole x → Whole y → Whole (x - y) | ⟨a, g⟩, ⟨b, h⟩ => ⟨a - b, by rw [g, h, Rat.intCast_sub]⟩
theorem Whole.mul : Whole x → Whole y → Whole (x * y) | ⟨a, g⟩, ⟨b, h⟩ => ⟨a * b, by rw [g, h, Rat.intCast_mul]⟩
theorem Whole.pow : Whole x → Whole (x ^ d) | ⟨a, e⟩ => ⟨a ^ d, by rw [e, Rat.intCast_pow]⟩
theorem Whole.zpow (g : Whole x) (h : 0 ≤ n) : Whole (x ^ n) := by
  obtain ⟨d, rfl⟩ := Int.eq_ofNat_of_zero_le h; exact g.pow (d := d)

theorem Divides.by_quotient : Whole y → Divides x (x * y) | ⟨a, e⟩ => ⟨a, by rw [e]⟩
theorem Divides.add : Divides w x → Divides w y → Divides w (x + y)
  | ⟨a, g⟩, ⟨b, h⟩ => ⟨a + b, by rw [g, h, Rat.intCast_add, Rat.mul_add]⟩
theorem Divides.mul : Whole x → Divides w y → Divides w (x * y)
  | ⟨a, g⟩, ⟨b, h⟩ => ⟨a * b, by rw [g, h, Rat.intCast_mul, mul_left_comm]⟩
end

attribute [irreducible] sum prod factorial binomial catalan harmonic fib lucas Divides Whole

/-! ## The claims -/
