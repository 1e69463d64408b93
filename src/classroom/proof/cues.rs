//! The words, English and French, that say what a formula is doing in a proof.

/// Phrases with `|` between them. One that ends in `*` may go on with any letters.
#[derive(Clone, Copy)]
pub struct Cue(&'static str);

pub const ASSUME: Cue = Cue("assume|assuming|asume|suppos*|admettons|pretend|say it|say that");
pub const HYPOTHESIS: Cue = Cue("assumption|hypothes*|ih|hr");
pub const USING: Cue = Cue("by|using|use*|from|with|apply*|sub*|apres|par|grace|selon|utilis*|via");
pub const IF: Cue = Cue("if|si|case|cas|whenever");
pub const AIM: Cue = Cue(
    "show|prove|proving|want*|need*|aim*|goal|target|rtp|wts|required to|must|should|hope|expect*|suffices|enough|remains|\
     verify|montr*|demontr*|prouv*|veut|voulons|but est|objectif|faut|suffit|reste a",
);
pub const TITLE: Cue = Cue("claim|theorem|proposition|lemma|question|theoreme|exercice");
pub const LEMMA: Cue = Cue("lemma|lemme");
pub const REASON: Cue = Cue("because|since|as|cos|car|puisque|comme|parce");
pub const DEDUCE: Cue =
    Cue("then|so|hence|thus|therefore|implies|gives|giving|get|donc|alors|ainsi|d ou|obtient|entraine");
pub const FRESH_START: Cue = Cue("now|consider|next|but|also|step|add*|multiply|multiplying|maintenant|mais");
pub const CONDITION: Cue =
    Cue("for|when|where|with|provided|providing|assuming|long as|given|some|all|any|every|integer*|let|fix|\
     pour|avec|lorsque|quand|des que|tout|entier*|soit");
pub const GIVEN: Cue =
    Cue("if|given|let|where|suppose|defined|satisf*|such that|si|soit|soient|defini*|pose|sachant|tel*");
pub const DEFINE: Cue = Cue("let|call|write|put|set|where|define*|denote*|with|soit|pos*|not*|avec");
pub const FIX: Cue = Cue("let|say|take|fix*|choose|pick|soit|prenons|considerons");
pub const SUCH_THAT: Cue = Cue("such that|for which|tel que|tel qu|pour lequel|verifiant");
pub const RESULT: Cue = Cue("leaving|leaves|left with|left is|total is|sum is|get|gives|giving|reste|obtient|vaut");

pub const INDUCTION: Cue = Cue("induct*|recurrence|heredit*|initialisation|base|basis");
pub const BASE: Cue = Cue("base|basis|initial*|anchor|first case|premier rang");
pub const STRONG: Cue = Cue("up to|jusqu*|strong*|forte");
pub const SMALLER: Cue = Cue("smaller|lower|earlier|previous|preceding|inferieur*|precedent*|plus petit*");
pub const EVERY: Cue = Cue("all|every|always|tout|tous|toujours|quel que soit");
pub const QUANTIFIER: Cue = Cue("for|all|every|any|tout");
pub const CLOSING: Cue =
    Cue("induction|recurrence|all|every|any|each|always|tout|tous|toujours|qed|cqfd|pmi|proved|proven");
pub const TRUE: Cue = Cue("true|holds|works|ok|okay|correct|fine|tick|yes|checks|vrai*|verifi*|initialisee|marche");
pub const OBVIOUS: Cue = Cue("obvious*|clear*|trivial*|evident*|evidemment|clair*");
pub const FALSE: Cue = Cue("false|fails|not|no|isn t|isnt|doesn t|doesnt|wrong|faux|fausse|pas");
pub const REVERSIBLE: Cue =
    Cue("iff|only if|equival*|equivaut|revers*|suffices|suffit|ssi|seulement si|same as|revient");
pub const INDIRECT: Cue =
    Cue("contradiction|contrapos*|absurd*|impossible|disprove|counterexample|counter example|contre exemple");
pub const UNWRITTEN_CASE: Cue = Cue("otherwise|sinon|loss of generality|wlog|perte de generalite");
pub const ARGUMENT: Cue = Cue(
    "because|since|consecuti*|either|even|odd|remainder*|factor*|pair*|cancel*|term*|squares|car|puisque|reste*|impair*",
);
pub const ALGEBRA: Cue =
    Cue("add*|factor*|simplif*|expand*|rearrang*|algebra|cancel*|term*|even|odd|pair*|ajout*|developp*|calcul*");
pub const PARITY: Cue = Cue("consecuti*|even|pair|pairs");
pub const PART_OF_SUBJECT: Cue =
    Cue("one of|either|or|ou|l un|product|sum of|produit|somme de|difference of|times|plus");
pub const CONNECTIVE: Cue =
    Cue("so|which|this|it|that|then|and|is|thus|hence|ie|hypothes*|assumption|ih|donc|qui|soit|et");
pub const OPERATION: Cue = Cue(
    "plus|minus|times|lots|copies|pairs|terms|over|divided|multiplied|squared|cubed|factorial|more|less|twice|half|\
     moins|fois|sur|sum of|product of|somme de|somme des|square of|root of",
);
pub const RETRACTION: Cue =
    Cue("oops|whoops|i mean|i meant|sorry|scratch that|ignore that|wait no|no wait|oups|pardon|je me suis trompe*");
pub const SOLVING: Cue = Cue("solv*|root*|zero|zeros|zeroes|critical|equality|resol*|resou*|racines|annule*|egalite");
pub const SIGN: Cue = Cue("square*|positi*|negati*|carre*");
pub const PREPOSITION: Cue = Cue("to|for|of|at|pour|de|rang");
pub const LIKEWISE: Cue = Cue("similar*|likewise|same|other*|symmetr*|meme|autre*");
pub const PRONOUN: Cue = Cue("which|this|it|its|that|qui|ce|c|cela|ceci");
pub const MATCHES: Cue = Cue("formula|form|required|wanted|same|result|statement|expression|formule|voulu*|attendu*");
pub const STATEMENT: Cue = Cue("statement|proposition|property|assertion|propriete");

pub const POSITIVE: Cue = Cue("positive|non nul*|strictement positif*");
pub const FROM_ZERO: Cue = Cue("non negative|nonnegative|naturel*|whole");
pub const NOT_NEGATIVE: Cue = Cue("non negative|nonnegative|not negative|positif*|ou nul*");
pub const ABOVE_ZERO: Cue = Cue("positive|strictement positif*");
pub const NOT_ZERO: Cue = Cue("non zero|nonzero|not zero|non nul*");
pub const NATURAL: Cue = Cue("natural*");
pub const INTEGER: Cue = Cue("integer*|entier*|whole|natural*");
pub const REAL: Cue = Cue("real*|reel*");
pub const ODD: Cue = Cue("odd|impair*");
pub const EVEN: Cue = Cue("even|pair|pairs|paire");

impl Cue {
    pub fn is_in(self, words: &str) -> bool {
        self.last_in(words).is_some()
    }

    /// Where the last of the phrases starts.
    pub fn last_in(self, words: &str) -> Option<usize> {
        let last = |phrase: &str| {
            let stem = phrase.trim_end_matches('*');
            let is_whole = |at: &usize| {
                let rest = &words[at + stem.len()..];
                (*at == 0 || words[..*at].ends_with(' '))
                    && (stem != phrase || rest.is_empty() || rest.starts_with(' '))
            };
            words.rmatch_indices(stem).map(|(at, _)| at).find(is_whole)
        };
        self.0.split('|').filter_map(last).max()
    }
}
