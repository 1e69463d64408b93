//! Everything that a worked proof can say.

pub use crate::output::wording::Phrase;
pub(crate) use crate::output::wording::say;
use crate::output::wording::{Wording, wording};

wording! { pub Say {
    // Joining
    Nothing: "", "";
    Itself: "{0}", "{0}";
    Comma: "{0}, {1}", "{0}, {1}";
    CommaSo: ", so ", ", donc ";
    Space: "{0} {1}", "{0} {1}";
    Where: "{0}, where {1}", "{0}, avec {1}";
    With: "{0} with {1}", "{0} avec {1}";
    Since: "since {0}", "car {0}";
    Left: "LHS", "MG";
    Right: "RHS", "MD";
    OtherReading:
        "Note: the claim is read as {0}. Some would read it as {1}.",
        "Remarque : l'énoncé est lu comme {0}. On pourrait aussi le lire comme {1}.";

    // The statement
    Prove: "*Prove* that {0}.", "*Démontrer* que {0}.";
    Given: "Let {0}.", "On pose {0}.";
    Fibonacci: "The Fibonacci numbers are given by {0}.", "Les nombres de Fibonacci sont définis par {0}.";
    Lucas: "The Lucas numbers are given by {0}.", "Les nombres de Lucas sont définis par {0}.";
    Harmonic: "The harmonic numbers are {0}.", "Les nombres harmoniques sont définis par {0}.";
    Catalan: "The Catalan numbers are given by {0}.", "Les nombres de Catalan sont définis par {0}.";
    Divides: "{0} divides {1}", "{0} divise {1}";
    For: "for {0}", "pour {0}";
    EveryInteger: "all integers {0}", "tout entier {0}";
    EveryEven: "all even integers {0}", "tout entier pair {0}";
    EveryOdd: "all odd integers {0}", "tout entier impair {0}";
    AllIntegers: "all integers {0}", "tous entiers {0}";
    EveryReal: "all real {0}", "tout réel {0}";
    AllReals: "all real {0}", "tous réels {0}";
    AllComplex: "all complex {0}", "tout complexe {0}";
    Whole: "{0} is an integer", "{0} entier";
    Even: "{0} even", "{0} pair";
    Odd: "{0} odd", "{0} impair";
    ExcludedCase:
        "If {0}, the formula has no value, and the left side is {1}.",
        "Si {0}, la formule n'a pas de sens, et le membre de gauche vaut {1}.";
    PartOfChain: "*Part* {0}. We show that {1}.", "*Partie* {0}. Montrons que {1}.";
    Lemma: "*Lemma.* We first show that {0}.", "*Lemme.* Montrons d'abord que {0}.";
    LemmaDone: "This proves the lemma.", "Le lemme est démontré.";
    SmallCase: "For {0}:", "Pour {0} :";
    FromNowOn: "From now on, {0}.", "On suppose désormais {0}.";
    EnoughToShow: "It is enough to show that {0}.", "Il suffit de montrer que {0}.";

    // Conclusions
    Hence: "Hence {0}.", "Ainsi, {0}.";
    Together: "Putting the parts together, {0}.", "En réunissant ces résultats, {0}.";
    InParticular: "In particular, {0}.", "En particulier, {0}.";
    EveryCase: "The statement holds in every case. Hence {0}.", "La propriété est vraie dans tous les cas. Ainsi, {0}.";
    ByInduction:
        "*Conclusion.* The statement is true for {0}, and if it is true for {1} then it is true for {2}. So, by \
         mathematical induction, it is true {4}.",
        "*Conclusion.* La propriété est vraie pour {0}, et si elle est vraie pour {1}, alors elle l'est pour {2}. \
         D'après le principe de récurrence, elle est donc vraie {4}.";
    BySameRecurrence:
        "The two sides start alike and obey the same recurrence. So, by induction, {0}.",
        "Les deux membres ont les mêmes premières valeurs et vérifient la même relation. Par récurrence, {0}.";
    BySameRecurrenceSince:
        "The two sides start alike and obey the same recurrence, which fixes each next value because {0} is not \
         zero. So, by induction, {1}.",
        "Les deux membres ont les mêmes premières valeurs et vérifient la même relation, qui détermine la valeur \
         suivante car {0} n'est pas nul. Par récurrence, {1}.";
    NoWorking:
        "The statement is true, and its proof has been checked, but none of the classroom methods can set that \
         proof out.",
        "L'énoncé est vrai et sa preuve a été vérifiée, mais aucune des méthodes usuelles ne permet de la rédiger.";
    OutOfTime:
        "The statement is true, and its proof has been checked, but time ran out before a solution was written.",
        "L'énoncé est vrai et sa preuve a été vérifiée, mais le temps a manqué pour la rédiger.";
    Undecided: "It has been neither proved nor refuted that {0}.", "On n'a pu ni démontrer ni réfuter que {0}.";

    // Induction
    BaseCase: "*Base case*, {0}:", "*Initialisation*, {0} :";
    SoTrueFor: "so true for {0}", "donc vrai pour {0}";
    NoTerms: "there are no terms", "il n'y a aucun terme";
    Assume:
        "*Assume* that the statement is true for {0}, where {1}:",
        "*Hérédité.* Supposons la propriété vraie pour {0}, avec {1} :";
    Aim: "We must show that it is then true for {0}:", "Montrons qu'elle est alors vraie pour {0} :";
    InductiveStep: "*Inductive step.* For {0}:", "Pour {0}, on a :";
    ByAssumption: "by the assumption", "par hypothèse de récurrence";
    ByAssumptionSince: "by the assumption, since {0}", "par hypothèse de récurrence, car {0}";
    IsIncreasing: "the function is increasing", "la fonction est croissante";
    ByLemma: "by the lemma", "d'après le lemme";
    ByLemmaFor: "by the lemma, {0} for some integer {1}", "d'après le lemme, {0} avec {1} entier";
    ForSomeInteger: "for some integer {0}", "avec {0} entier";
    SinceInteger: "Since {0} is an integer, {1}.", "Comme {0} est un entier, {1}.";
    SameAsSaying: "This is the same as saying that {0}.", "Cela revient à dire que {0}.";
    FormulaAt: "the formula with {0}", "la formule pour {0}";
    BringOut: "bring out {0}", "on fait apparaître {0}";
    Remains: "It remains to show that {0}:", "Il reste à montrer que {0} :";
    SoAndHence: "So {0}, and therefore {1}.", "Donc {0}, d'où {1}.";
    LastTerm: "split off the last term", "on isole le dernier terme";
    LastFactor: "split off the last factor", "on isole le dernier facteur";
    EndTerms: "split off the terms that differ", "on isole les termes qui diffèrent";
    TermByTerm: "compare term by term", "on compare terme à terme";
    NewBlock: "split off the new terms", "on isole les nouveaux termes";
    EachTerm: "{0} terms, each with {1}", "{0} termes, et pour chacun {1}";
    Throughout: "{0} in this range", "{0} sur cet intervalle";
    NameTheTerms:
        "Write {0}, so that {1}. By the recurrence, {2}.",
        "Posons {0}, de sorte que {1}. D'après la relation de récurrence, {2}.";
    WeShow: "We show that {0}:", "Montrons que {0} :";
    Therefore: "Therefore {0}.", "Donc {0}.";
    SoTrueHere: "Since {0}, the statement is true for {1}.", "Comme {0}, la propriété est vraie pour {1}.";

    // Algebra
    Rearrange: "rearrange", "on réordonne";
    Simplify: "simplify", "on simplifie";
    SimplifyBracket: "simplify the bracket", "on réduit la parenthèse";
    Expand: "expand", "on développe";
    ExpandAndCollect: "expand and collect terms", "on développe et on réduit";
    ExpandWith: "expand, using {0}", "on développe, avec {0}";
    MultiplyOut: "multiply out", "on développe";
    Collect: "collect like terms", "on réduit";
    CollectCoefficients: "collect like terms", "on regroupe les termes semblables";
    Factorise: "factorise", "on factorise";
    TakeOut: "take out {0}", "on factorise par {0}";
    Regroup: "regroup", "on regroupe";
    RemoveBracket: "remove the bracket", "on supprime la parenthèse";
    AsProduct: "a power is a product", "une puissance est un produit";
    SplitTerms: "split up the terms", "on décompose les termes";
    CommonDenominator: "common denominator", "on réduit au même dénominateur";
    BracketFraction: "one fraction in each bracket", "une seule fraction par parenthèse";
    SplitFraction: "split the fraction", "on sépare la fraction";
    Cancel: "cancel", "on simplifie la fraction";
    Conjugate: "multiply top and bottom by the conjugate", "on multiplie par la quantité conjuguée";
    MultiplyBoth: "multiply top and bottom alike", "même facteur en haut et en bas";
    FromAbove: "shown above", "d'après ce qui précède";
    Put: "put {0}", "on pose {0}";
    Replace: "replace {0} by {1}", "on remplace {0} par {1}";

    // Laws
    IndexLaw: "index laws", "règles sur les puissances";
    FactorialLaw: "definition of the factorial", "définition de la factorielle";
    Definition: "by definition", "par définition";
    Recurrence: "by the recurrence", "d'après la relation de récurrence";
    BinomialFormula: "formula for a binomial coefficient", "formule du coefficient binomial";
    InFactorials: "binomial coefficients in factorials", "coefficients binomiaux en factorielles";
    CatalanFormula: "formula for a Catalan number", "formule des nombres de Catalan";
    Pascal: "Pascal's rule", "formule de Pascal";
    WholePart: "take the whole part", "on prend la partie entière";
    AlwaysWhole: "{0} is always an integer", "{0} est toujours entier";
    DivideOut: "divide term by term", "on divise terme à terme";
    Remainder: "take the remainder", "on prend le reste";
    InThisCase: "in this case", "dans ce cas";
    LogarithmLaw: "laws of logarithms", "propriétés du logarithme";
    SquareFactor: "take out square factors", "on extrait les carrés";
    RootLaw: "root of a product", "racine d'un produit";
    Tangent: "definition of the tangent", "définition de la tangente";
    KnownAngle: "known values, whole turns apart", "valeurs remarquables, à un nombre entier de tours près";
    DoubleAngle: "double-angle formula", "formule de duplication";
    AdditionFormula: "addition formula", "formule d'addition";
    Pythagoras: "Pythagorean identity", "relation fondamentale de la trigonométrie";
    ProductToSum: "product-to-sum formula", "transformation de produit en somme";
    ArctanLaw: "addition formula for arctan", "formule d'addition de l'arctangente";
    Euclid: "Euclid's rule", "lemme d'Euclide";
    Binet: "Binet's formula", "formule de Binet";
    GoldenRatio:
        "Let {0} and {1}, so that {2}. Binet's formula says:",
        "Posons {0} et {1}, de sorte que {2}. La formule de Binet donne :";

    // Signs
    InPowersOf: "in powers of {0}", "suivant les puissances de {0}";
    CompleteSquare: "complete the square", "forme canonique";
    SquaresNotNegative: "a square is never negative", "un carré n'est jamais négatif";
    NoPartNegative: "no part is negative", "aucun terme n'est négatif";
    ShownBelow: "shown below", "voir ci-dessous";
    CompareSquares:
        "Neither {0} nor {1} is negative, so we may compare their squares:",
        "Ni {0} ni {1} n'est négatif ; on peut donc comparer leurs carrés :";
    LargerBase: "Here {0}, because {1} and neither is negative.", "Ici {0}, car {1} et aucun des deux n'est négatif.";
    ByCalculation: "By calculation, {0}.", "Le calcul donne {0}.";
    TakeTheDifference: "Take the difference of the two sides:", "Calculons la différence des deux membres :";
    SinceThen: "Since {0}, we have {1}.", "Comme {0}, on a {1}.";
    NotAMultiple:
        "Now {0} is not a multiple of {1}, so it is not 0.",
        "Or {0} n'est pas un multiple de {1}, donc n'est pas nul.";
    HasOneSign: "The factor {0} keeps one sign:", "Le facteur {0} garde un signe constant :";
    NumeratorNotZero: "The numerator is not 0, so {0}.", "Le numérateur n'est pas nul, donc {0}.";
    NoFactorZero: "No factor is 0, so {0}.", "Aucun facteur n'est nul, donc {0}.";
    PairIntoSquares: "pair the terms into squares", "on regroupe les termes en carrés";
    PowerGrows: "Here {0}, because {1} and {2}.", "Ici {0}, car {1} et {2}.";
    TangentLine:
        "a tangent to a convex or concave curve",
        "position d'une courbe convexe ou concave par rapport à sa tangente";
    RaiseBoth: "raise both sides to the power", "on élève les deux membres à la puissance";
    Bernoulli: "Bernoulli's inequality", "inégalité de Bernoulli";
    DifferenceIs: "the difference is {0}", "la différence vaut {0}";

    // Sums
    Let: "Let {0}.", "Posons {0}.";
    LetAndSplit:
        "Let {0}. Split the general term into partial fractions:",
        "Posons {0}. Décomposons le terme général en éléments simples :";
    LetAndDifference: "Let {0}. The general term is a difference:", "Posons {0}. Le terme général est une différence :";
    PartialFractions: "partial fractions", "éléments simples";
    ClearDenominators: "clear the denominators", "on chasse les dénominateurs";
    InRows: "Write a row for each value of {0}:", "Écrivons une ligne pour chaque valeur de {0} :";
    RestCancel: "the rest cancel", "les autres se simplifient";
    AsQuotient:
        "Each factor is a quotient of consecutive values:",
        "Chaque facteur est un quotient de valeurs consécutives :";
    CallTheSum:
        "Call the sum {0}, and multiply it by the ratio {1}:",
        "Notons {0} la somme, et multiplions-la par la raison {1} :";
    MultiplyBy: "multiply by {0}", "on multiplie par {0}";
    SubtractCancel: "subtract: matching terms cancel", "on soustrait : les termes égaux s'annulent";
    SubtractPowers: "subtract, power by power", "on soustrait, puissance par puissance";
    DivideBy: "divide by {0}", "on divise par {0}";
    DivideByNonZero: "divide by {0}, which is not zero", "on divise par {0}, qui n'est pas nul";
    WriteTwice:
        "Call the sum {0}, and write it forwards and backwards:",
        "Notons {0} la somme, et écrivons-la dans les deux sens :";
    Backwards: "in reverse order", "dans l'ordre inverse";
    AddInPairs: "add the two lines in pairs", "on additionne terme à terme";
    EqualPairs: "there are {0} equal pairs", "il y a {0} paires égales";
    DegreeOfSum:
        "Let {0}. Its differences are a polynomial in {2}, so it is itself a polynomial, of degree {1}:",
        "Posons {0}. Ses différences sont polynomiales en {2} ; c'est donc un polynôme, de degré {1} :";
    Differences: "differences of order {0}", "différences d'ordre {0}";
    TryPolynomial:
        "So {0}. Compare the first entry in each row of its table with ours:",
        "Donc {0}. Comparons le début de chaque ligne de son tableau avec le nôtre :";
    WriteOut: "write out the terms", "on écrit les termes";
    InSigma: "in sigma notation", "avec le symbole de sommation";
    SplitSum: "split the sum", "on sépare la somme";
    SplitRange: "split the sum at {0}", "on coupe la somme en {0}";
    IsConstant: "{0} is constant", "{0} est constant";
    PutBackwards: "put {0}, and sum backwards", "on pose {0}, en sommant à rebours";
    DifferenceOfSums: "a difference of two sums from 1", "différence de deux sommes partant de 1";
    ExchangeSums: "change the order of summation", "on intervertit les sommes";
    StandardSums: "standard sums", "sommes usuelles";
    GeometricSeries: "sum of a geometric series", "somme d'une suite géométrique";
    HarmonicSum: "definition of the harmonic numbers", "définition des nombres harmoniques";

    // Binomial sums
    UseBinomialTheorem: "We use the binomial theorem, {0}.", "On utilise la formule du binôme, {0}.";
    BinomialTheorem: "binomial theorem", "formule du binôme";
    BinomialLessFirst: "binomial theorem, less its first term", "formule du binôme, sans son premier terme";
    OddTermsCancel: "expand both: the odd terms cancel", "en développant, les termes impairs s'annulent";
    AddFirstTerms: "start the sum at 0", "on fait partir la somme de 0";
    StartAtZero: "shift each sum to start at 0", "on décale chaque somme pour partir de 0";
    SplitAndShift: "split, shift the second sum, drop zero terms", "on sépare, on décale, on ôte les termes nuls";
    Symmetry: "symmetry of binomial coefficients", "symétrie des coefficients binomiaux";
    CompareCoefficients:
        "Compare the coefficients of {0} in {1}. On the left, {2} from the first bracket goes with {3} from the \
         second, and gives {4}.",
        "Comparons les coefficients de {0} dans {1}. À gauche, le terme en {2} du premier facteur et le terme en \
         {3} du second donnent {4}.";
    CoefficientOf: "coefficient of {0} in {1}", "coefficient de {0} dans {1}";
    SameRecurrence:
        "We show that the two sides obey the same recurrence (the method of Wilf and Zeilberger).",
        "Montrons que les deux membres vérifient la même relation de récurrence (méthode de Wilf et Zeilberger).";
    NameTheSum: "Let {0}, and define:", "Posons {0}, avec :";
    TheCertificate: "the certificate", "le certificat";
    ThenFor: "Then, for {0}:", "Alors, pour {0} :";
    ThenForInside:
        "Then the following holds for {0} with {1}, and extends to the other values if the reciprocal of a negative \
         integer's factorial is taken as 0:",
        "Alors l'égalité suivante est vraie pour {0} avec {1}, et s'étend aux autres valeurs si l'inverse de la \
         factorielle d'un entier négatif vaut 0 :";
    CheckByRatios:
        "To check this, cancel factorials to write each term as a multiple of {0}:",
        "Pour le vérifier, simplifions les factorielles et écrivons chaque terme comme multiple de {0} :";
    WhatIsLeft:
        "The multiples of {0} on the two sides agree:",
        "Les coefficients de {0} dans les deux membres sont égaux :";
    CheckByFactorials:
        "To check this, write the binomial coefficients in factorials and take out the common factor.",
        "Pour le vérifier, on écrit les coefficients binomiaux en factorielles et on met en facteur.";
    SumOver:
        "Add these equations over {0}. The right sides telescope, and with the end terms this leaves:",
        "Sommons ces égalités sur {0}. Les membres de droite se télescopent et, avec les termes extrêmes, il reste :";
    SumByParts:
        "Multiply these equations by {0}, and add them over {1}. Summing the right sides by parts leaves:",
        "Multiplions ces égalités par {0}, et sommons sur {1}. Par une transformation d'Abel, il reste :";
    RightObeys: "The other side obeys the same recurrence:", "L'autre membre vérifie la même relation :";

    // Cases
    Case: "*Case* {0}:", "*Cas* {0} :";
    ByRemainder:
        "Take cases on the remainder when {0} is divided by {1}. In each, {2} is an integer.",
        "Distinguons les cas selon le reste de la division de {0} par {1}. Dans chacun, {2} est un entier.";
    ByFractionalPart:
        "Let {0}, and take cases on the fractional part.",
        "Posons {0}, et distinguons les cas selon la partie fractionnaire.";
    CoprimeFactors:
        "Since {0}, and {1} have no factor in common, we take them one at a time.",
        "Comme {0}, et que {1} sont premiers entre eux, on les traite séparément.";
    OnlyRemainders:
        "On division by {0}, the remainder of {1} depends only on that of {2}, so these values cover every case:",
        "Modulo {0}, le reste de {1} ne dépend que de celui de {2} ; ces valeurs couvrent donc tous les cas :";
    WhereverZero: "In each row in which {0}, also {1}.", "Sur chaque ligne où {0}, on a aussi que {1}.";
    AllMultiples: "Each is a multiple of {0}, so {1}.", "Chacune est un multiple de {0}, donc {1}.";

    // Limits
    LimitOfSums:
        "The sum of a series is the limit of its partial sums.",
        "La somme d'une série est la limite de ses sommes partielles.";
    LimitOfProducts:
        "An infinite product is the limit of its partial products.",
        "Un produit infini est la limite de ses produits partiels.";
    AsLetterGrows: "As {0}:", "Quand {0} :";
    GeometricWins:
        "since {0}, and a geometric decay beats any power of {1}",
        "car {0}, par croissances comparées en {1}";
    DenominatorWins:
        "the denominator grows faster than the numerator",
        "le dénominateur croît plus vite que le numérateur";
    Classical:
        "This rests on a classical result, which is quoted here and not proved ({0}):",
        "On admet ici un résultat classique ({0}) :";

    // Counting and arithmetic
    CountInTurn:
        "Choose the letters in turn. The conditions leave each of them these values:",
        "Choisissons les variables l'une après l'autre. Les conditions laissent à chacune ces valeurs :";
    GcdClasses:
        "{0} of the numbers from 1 to {1} have gcd {2} with {1}",
        "{0} des entiers de 1 à {1} ont {2} pour pgcd avec {1}";
    Cofactors: "as {0} runs over the divisors of {1}, so does {2}", "quand {0} parcourt les diviseurs de {1}, {2} aussi";
    Multiples: "{0} has {1} multiples up to {2}", "{0} a {1} multiples jusqu'à {2}";
    Gauss: "Gauss's theorem on φ", "théorème de Gauss sur φ";
    PowersOfPrime: "the divisors of {0} are the powers of {1} up to it", "les diviseurs de {0} sont des puissances de {1}";
    AddOver: "add up over {0}", "on somme sur {0}";
    SoManyValues: "{0} values", "{0} valeurs";
    OneValue: "fixed by the others", "déterminé par les autres";
    ByCounting: "counted as above", "d'après ce dénombrement";
    WorkOut: "work out", "on calcule";
    WorkOutPowers: "work out the powers", "on calcule les puissances";
    Multiply: "multiply", "on multiplie";
    AddUp: "add up", "on effectue la somme";
    ByComputer: "term by term, by computer", "terme à terme, par ordinateur";
    AndPlainly: "Now {0}.", "Or {0}.";

    // Refutations
    Claim: "*Claim:* {0}.", "*Affirmation :* {0}.";
    False: "*This is false:*", "*C'est faux :*";
    FalseAt: "*This is false.* At {0}:", "*C'est faux.* Pour {0} :";
    Undefined: "undefined: {0}", "non défini";
    TooLarge: "too large to write down", "trop grand pour être écrit";
    DoesNotDivide: "{0} does not divide {1}", "{0} ne divise pas {1}";
    IsFalse: "{0} is false", "{0} est faux";
    NoValue: "one side has no value", "un membre n'est pas défini";
    FailsSince: "The claim fails, since {0}.", "L'affirmation est fausse, car {0}.";
    OneIsEnough:
        "The claim fails here, since {0}. One counterexample is enough.",
        "L'affirmation est en défaut, car {0}. Un seul contre-exemple suffit.";
    Keeping: "With {0}:", "Avec {0} :";
    Holds: "", "";
    Fails: "fails", "faux";
    FirstFailure: "← first failure", "← premier échec";
    CorrectPart: "*Correction:* replace {0} by {1}.", "*Correction :* remplacer {0} par {1}.";
    CorrectFormula: "*Correction:* the formula is wrong.", "*Correction :* la formule est erronée.";
    CorrectBounds:
        "*Correction:* the range of the index is wrong.",
        "*Correction :* les bornes de l'indice sont erronées.";
    CorrectRelation: "*Correction:* the sign is wrong.", "*Correction :* le signe est erroné.";
    CorrectCondition: "*Correction:* the claim needs the condition {0}.", "*Correction :* il faut la condition {0}.";
    Corrected: "It is true that {0}.", "On a bien {0}.";
} }

/// A classical result, from the name that the kernel gives it.
pub fn classical(name: &'static str) -> Wording {
    let french = match name {
        "the exponential series" => "la série exponentielle",
        "Mercator's series for the logarithm" => "le développement en série du logarithme",
        "Gregory's series for the arctangent" => "le développement en série de l'arctangente",
        "the sine series" => "le développement en série du sinus",
        "the cosine series" => "le développement en série du cosinus",
        "Euler's solution of the Basel problem" => "la solution d'Euler au problème de Bâle",
        "Euler's value of ζ(4)" => "la valeur de ζ(4), due à Euler",
        "Euler's value of ζ(6)" => "la valeur de ζ(6), due à Euler",
        "Euler's solution of the Basel problem, with alternating signs" => {
            "la solution d'Euler au problème de Bâle, en signes alternés"
        }
        "Newton's binomial series" => "la série du binôme de Newton",
        "Newton's series for the arcsine" => "le développement en série de l'arcsinus",
        "Euler's series for the square of the arcsine" => "le développement en série du carré de l'arcsinus",
        "Euler's reflection formula" => "la formule des compléments",
        "Gauss's count of the numbers with a given gcd" => "le dénombrement des entiers selon leur pgcd, dû à Gauss",
        "Euler's product formula for φ" => "la formule du produit pour l'indicatrice d'Euler",
        "Euler's theorem on φ" => "le théorème d'Euler",
        _ => name,
    };
    Wording { english: name, french }
}
