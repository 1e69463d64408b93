//! Strips a proof of its markup, and gives each thing that pupils spell in many ways one spelling.

use std::sync::LazyLock;

use regex_lite::Regex;

/// A line of the proof. One line of a file may hold several, parted by LaTeX's `\\`.
pub struct Row {
    /// The line of the file, from 1.
    pub line: usize,
    pub text: String,
}

/// Patterns and what replaces them, in order. Two spaces part one formula from the next.
const SPELLINGS: &[(&str, &str)] = &[
    // Markup.
    (r"^\s*(%.*|```.*|[-=_*─]{3,}\s*)$", ""),
    (r"^\s*(#+|•|\\item|\(?(?:[a-d]|i{1,3}|iv)\)|\d{1,2}[.)])\s+([^-+*/=<>^×·\s])", "$2"),
    (r"^\s*[-*]\s+(\**[A-Za-zÀ-ÿ]{3})", "$1"),
    (r"(?i)^\s*(step|[ée]tape|case|cas)\s+\d\s*[:.)-]", "$1 :"),
    (r"(^|\s)\*\*([A-Za-zÀ-ÿ][^*]*)\*\*", "$1$2"),
    (r"\\(documentclass|usepackage|label|tag\*?|[hv]space\*?|eqref|ref)(\[[^\]]*\])?\{[^}]*\}", " "),
    (r"\\begin\{(theorem|claim|proposition|lemma)\}", " claim: "),
    (r"\\end\{proof\}|\\(qedhere|qed|blacksquare|square|Box)\b|[∎□■]", " qed "),
    (r"\\begin\{(array|alignat\*?)\}\{[^}]*\}|\\(begin|end)\{[^}]*\}", "  "),
    (r"\\(overset|stackrel)\{(?:[^{}]|\{[^{}]*\})*\}\{([^{}]*)\}", " $2 "),
    (r"\\(?:under|over)brace\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}[_^](?:\{(?:[^{}]|\{[^{}]*\})*\}|\w)", " $1 "),
    (r"\\math(?:cal|scr)\{(\w)\}", "$1"),
    (r"\\(?:text(?:bf|it|rm|sc)?|emph|mbox|underline|intertext|paragraph|(?:sub)*section\*?)\{([^{}]*)\}", " $1 "),
    (r"\\mathrm\{([LR]HS)\}", "$1"),
    (r"\\(noindent|displaystyle|nonumber|notag|medskip|bigskip|smallskip|par|newline|small|limits)\b", ""),
    (r"([\w$])(?:\.\.\.|…) ([A-Za-z][a-z]+ [a-z]{2})", "$1. $2"),
    (r"(?:\$+|\\[\])]|\s*»)\s?([.,;:])", "$1"),
    (r"\\q?quad\b|\$+|\\[\[\]()]|&&|\t|[«»“”\x22`]", "  "),
    (r"\\[,;:! ]|&|[~\u{a0}\u{202f}\u{2009}]", " "),
    (r"[’‘]", "'"),
    (r"(^|\s)([A-Za-zÀ-ÿ]{4,})\s+[-–—]\s+", "$1$2: "),
    (r"\s[—–]\s+([A-Za-z]{3})|\s-\s+([A-Za-z]{4,}(?:\s|$))", ", $1$2"),
    (r"(\s{2,}|\s*(\.{3,}|-{2,}|…)\s*)[(\[](\d|\*+|†)[)\]]\s*$|\s\(\*+\)", ""),
    // Signs.
    (r"<==?>|[⇔⟺]|\\(iff|Leftrightarrow|Longleftrightarrow)\b", " iff "),
    (r"[⇐⟸]|\\(impliedby|Leftarrow)\b", " suffices "),
    (r"==?>|--?>|[⇒⟹→]|\\(implies|Rightarrow|Longrightarrow|rightarrow|to)\b", " implies "),
    (r"\\(geqslant|geq|ge)(\b|(\d))|>=|[⩾≧]", "≥$3"),
    (r"\\(leqslant|leq|le)(\b|(\d))|<=|=<|[⩽≦]", "≤$3"),
    (r"\\(neq|ne)(\b|(\d))|=/=|\s!=|<>", "≠$3"),
    (r"(^|[\s(])([a-jp-z])!=(-?\d)", "$1$2≠$3"),
    (r"\\gt\b", ">"),
    (r"\\lt\b", "<"),
    (r"\\equiv\b", "≡"),
    (r"\\mid\b|∣", "|"),
    (r":=|==", "="),
    (r"\\pmod\s*\{?(\d+)\}?|\(\s*mod(?:ulo)?\s*(\d+)\s*\)|(?:\\b?|\b)mod(?:ulo)?\s+(\d+)", " mod $1$2$3"),
    (r"(≡.*)\[(\d+)\]", "$1 mod $2"),
    (r"[✓✔☑✅]|\\checkmark\b", " , true "),
    (r"[✗✘❌]", " , false "),
    (r"∴|\\therefore\b", " so "),
    (r"∵|\\because\b", " because "),
    (r"∀|\\forall\b", " for all "),
    (r"∃|\\exists\b", " for some "),
    (r"\\mathbb\s*\{?([NZR])\}?", "$1"),
    (r"(∈|\\in\b|\bin\b|\bdans\b)\s*([ℕN]\s*\^?\{?(\*|\\ast|\+)\}?|[ℤZ]\s*[_^]?\{?[+⁺]\}?)", " positive integer "),
    (r"(∈|\\in\b|\bin\b|\bdans\b)\s*(ℕ|N\b)", " natural "),
    (r"(∈|\\in\b|\bin\b|\bdans\b)\s*(ℤ|Z\b)", " integer "),
    (r"(∈|\\in\b|\bin\b|\bdans\b)\s*(ℝ|R\b)", " real "),
    // Phrases.
    (r"(?i)\bi\.e\b\.?|\bc\.-?à-d\b\.?", " ie "),
    (r"(?i)\be\.g\b\.?", " example "),
    (r"(?i)\bq\.e\.d\b\.?|\bc\.q\.f\.d\b\.?", " qed "),
    (r"\b(I\.H|H\.R)\b\.?", " hypothesis "),
    (r"(?i)\b(r\.t\.p|w\.t\.s)\b\.?", " show "),
    (r"(?i)\b(the )?(l\.h\.s\b\.?|lhs\b|left([- ]hand)? side\b)|\b(le )?membre de gauche", "LHS"),
    (r"(?i)\b(the )?(r\.h\.s\b\.?|rhs\b|right([- ]hand)? side\b)|\b(le )?membre de droite", "RHS"),
    (r"\b(LS|MG|[Ll]eft|[Gg]auche)\s*[=:]", "LHS ="),
    (r"\b(RS|MD|[Rr]ight|[Dd]roite)\s*[=:]", "RHS ="),
    (r"=\s*(RS|[Rr]ight|[Dd]roite)\s*([.,]|$)", "= RHS$2"),
    (r"(?i)\b(twice|double|two times|two lots of) the (sum|total) (is equal to|is|equals|=)", " 2S ="),
    (r"(?i)\b(le double de|deux fois) la somme (vaut|est égale? à|est|=)", " 2S ="),
    (r"(?i)\b(the )?sum (of the first|to) \(?[kmp]( ?\+ ?1)?\)? ([a-z]+ ){1,2}(is equal to|is|equals|=)", " LHS ="),
    (r"\bMG\b", "LHS"),
    (r"\bMD\b", "RHS"),
    (r"\b([LR]HS)(\s+(of|for|de)\s+P\([^()]*\)|_\{[^{}]*\}|_?\((\d+|[a-z]\s*\+\s*1)\))", "$1"),
    (
        r"\b([LR]HS)\s*(:|(is|equals|gives|becomes|vaut|est|donne)\b( just| simply| equal to| égal à)?)\s*([\d(\\]|[a-z][^a-zà-ÿ'])",
        "$1 = $5",
    ),
    (
        r"(?i)\b(both sides|each side|les deux (membres|côtés)) (are equal to|equals?|are|is|gives?|come to|valent|sont égaux à)\s+([\d(\\]|[a-z][^a-z'])",
        "LHS = RHS = $4",
    ),
    (r"(?i)(^|\b(?:so|the|la|hence|therefore|donc) |[:,] *)\s*(sum|total|somme)\s*=", "$1 LHS ="),
    (
        r"(?i)(?:\b(?:the |la )?(?:sum|somme)|[Σ∑]) (?:from|for|pour) ([a-z])\s*=\s*(\d+) (?:to|à) (\S+) (?:of|de) ",
        " Σ_($1=$2)^($3) ",
    ),
    (
        r"(?i)(?:[Σ∑]|\bsum ?)_?[({\[](?:from )?([a-z])\s*=\s*(\d+) (?:to|à) ([^\s)}\]]+)[)}\]](?: of)?\s*",
        " Σ_($1=$2)^($3) ",
    ),
    (
        r"(?i)(?:\b(?:the )?sum of |[Σ∑] ?)([^=\s]+(?: [-+] [^=\s]+)*),? \(?(?:from|for) ([a-z])\s*=\s*(\d+) to ([a-z](?:\+1)?|\d+)\b\)?",
        " Σ_($2=$3)^($4) ($1)",
    ),
    (
        r"(?i)\b(the |la |le )?(sum|total|product|series|somme|produit) ((up )?to [kmp]|(up to|to|for|at|jusqu'à|au rang|pour) \(?[kmnp] ?\+ ?1\)?) ?=",
        " LHS =",
    ),
    (r"(?i)\b(the |la )?(formula|formule) (for|with|at|pour|au rang) \(?[kmnp] ?\+ ?1\)? ?=", " RHS ="),
    (r"(?i)\bno terms\b", "empty"),
    (r"\s=\s*((an? )?(even|odd|multiple of|pair|impair)\b)", " , which is $1"),
    (r"\b(?:sum|sigma)(?: of)? ([ri](?:[\^(²³]|\s*$|\s*[-+=])|\(\d*[ri]\b)", "Σ$1"),
    (r"\b([uvU])(\d)\b", "${1}_$2"),
    (r"((?:\.\.\.|…|dots).*\)),?\s+(?:[a-z]|\([^()]*\)) (?:times|terms|fois|termes)\b\s*($|[.,])", "$1$2"),
    (r"(\b[a-z]|[\d)]) (?:lots of|copies of|times|multiplied by|fois) ([\d(]|[a-z]\b[^'])", "$1 × $2"),
    (r"([\w)])\s+(?:is )?(?:greater|bigger|more) than or equal to\s+([\d(])", "$1 ≥ $2"),
    (r"\b([a-z])\s+(?:is )?(?:at least|supérieur ou égal à)\s+(\d)", "$1 ≥ $2"),
    (r"\b([a-z])\s+(?:is )?(?:greater|bigger|more) than\s+(\d)", "$1 > $2"),
    (r"\b([a-z])\s+(?:is not|isn'?t|not|can'?t be|cannot be|différent de)(?: equal to)?\s+(\d)", "$1 ≠ $2"),
];

static RULES: LazyLock<Vec<(Regex, &str)>> =
    LazyLock::new(|| SPELLINGS.iter().map(|(from, to)| (pattern(from), *to)).collect());

/// A long line that is broken where the range of a letter, or one more of a list, is about to come.
static OPEN_RANGE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^.{60,}\b(for|all|integers|real|and|with|pour|tout|tous|entiers?|réels?|et|avec)$"));

/// Compiles a pattern that is written in this program.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the tests compile every pattern")
}

/// The lines of a text, whether they end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'))
}

/// The rows that are not blank. A formula that is broken over lines is one row.
pub fn rows(text: &str) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for (line, whole) in (1..).zip(lines(text)) {
        for part in whole.split(r"\\") {
            let respelt = |text: String, (from, to): &(Regex, &str)| from.replace_all(&text, *to).into_owned();
            let text = RULES.iter().fold(part.to_owned(), respelt).trim().to_owned();
            match rows.last_mut() {
                _ if text.is_empty() => {}
                Some(above) if runs_on(&above.text, &text) => above.text = format!("{} {text}", above.text),
                _ => rows.push(Row { line, text }),
            }
        }
    }
    rows
}

fn runs_on(above: &str, below: &str) -> bool {
    let is_formula = above.contains('=') && !above.contains("  ");
    above.ends_with(['+', '=', '×'])
        || (OPEN_RANGE.is_match(above) && below.starts_with(char::is_alphabetic))
        || (is_formula && below.starts_with('+') && !below.contains('='))
}
