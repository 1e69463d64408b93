//! French. A no-break space comes before a colon or a semicolon.

use super::Say::{self, *};

pub fn template(say: Say) -> &'static str {
    match say {
        // Joining
        Nothing => "",
        Itself => "{0}",
        Comma => "{0}, {1}",
        CommaSo => ", donc ",
        Space => "{0} {1}",
        And => "{0} et {1}",
        Where => "{0}, avec {1}",
        With => "{0} avec {1}",
        Since => "car {0}",
        Left => "MG",
        Right => "MD",
        OtherReading => "Remarque\u{a0}: l'énoncé est lu comme {0}. On pourrait aussi le lire comme {1}.",

        // The statement
        Prove => "*Démontrer* que {0}.",
        Given => "On pose {0}.",
        Fibonacci => "Les nombres de Fibonacci sont définis par {0}.",
        Lucas => "Les nombres de Lucas sont définis par {0}.",
        Harmonic => "Les nombres harmoniques sont définis par {0}.",
        Catalan => "Les nombres de Catalan sont définis par {0}.",
        Divides => "{0} divise {1}",
        For => "pour {0}",
        EveryInteger => "tout entier {0}",
        EveryEven => "tout entier pair {0}",
        EveryOdd => "tout entier impair {0}",
        AllIntegers => "tous entiers {0}",
        EveryReal => "tout réel {0}",
        AllReals => "tous réels {0}",
        Even => "{0} pair",
        Odd => "{0} impair",
        ExcludedCase => "Si {0}, la formule n'a pas de sens, et le membre de gauche vaut {1}.",
        PartOfChain => "*Partie* {0}. Montrons que {1}.",
        Lemma => "*Lemme.* Montrons d'abord que {0}.",
        LemmaDone => "Le lemme est démontré.",
        SmallCase => "Pour {0}\u{a0}:",
        FromNowOn => "On suppose désormais {0}.",
        EnoughToShow => "Il suffit de montrer que {0}.",

        // Conclusions
        Hence => "Ainsi, {0}.",
        Together => "En réunissant ces résultats, {0}.",
        InParticular => "En particulier, {0}.",
        EveryCase => "La propriété est vraie dans tous les cas. Ainsi, {0}.",
        ByInduction => {
            "*Conclusion.* La propriété est vraie pour {0}, et si elle est vraie pour {1}, alors elle l'est pour {2}. D'après le principe de récurrence, elle est donc vraie {4}."
        }
        BySameRecurrence => {
            "Les deux membres ont les mêmes premières valeurs et vérifient la même relation. Par récurrence, {0}."
        }
        BySameRecurrenceSince => {
            "Les deux membres ont les mêmes premières valeurs et vérifient la même relation, qui détermine la valeur suivante car {0} n'est pas nul. Par récurrence, {1}."
        }
        NoWorking => {
            "L'énoncé est vrai et sa preuve a été vérifiée, mais aucune des méthodes usuelles ne permet de la rédiger."
        }
        OutOfTime => "L'énoncé est vrai et sa preuve a été vérifiée, mais le temps a manqué pour la rédiger.",
        Undecided => "On n'a pu ni démontrer ni réfuter que {0}.",

        // Induction
        BaseCase => "*Initialisation*, {0}\u{a0}:",
        SoTrueFor => "donc vrai pour {0}",
        NoTerms => "il n'y a aucun terme",
        Assume => "*Hérédité.* Supposons la propriété vraie pour {0}, avec {1}\u{a0}:",
        Aim => "Montrons qu'elle est alors vraie pour {0}\u{a0}:",
        InductiveStep => "Pour {0}, on a\u{a0}:",
        ByAssumption => "par hypothèse de récurrence",
        ByAssumptionSince => "par hypothèse de récurrence, car {0}",
        IsIncreasing => "la fonction est croissante",
        ByLemmaFor => "d'après le lemme, {0} avec {1} entier",
        ForSomeInteger => "avec {0} entier",
        SinceInteger => "Comme {0} est un entier, {1}.",
        SameAsSaying => "Cela revient à dire que {0}.",
        FormulaAt => "la formule pour {0}",
        BringOut => "on fait apparaître {0}",
        Remains => "Il reste à montrer que {0}\u{a0}:",
        SoAndHence => "Donc {0}, d'où {1}.",
        LastTerm => "on isole le dernier terme",
        LastFactor => "on isole le dernier facteur",
        EndTerms => "on isole les termes qui diffèrent",
        TermByTerm => "on compare terme à terme",
        NewBlock => "on isole les nouveaux termes",
        EachTerm => "{0} termes, et pour chacun {1}",
        Throughout => "{0} sur cet intervalle",
        NameTheTerms => "Posons {0}, de sorte que {1}. D'après la relation de récurrence, {2}.",
        WeShow => "Montrons que {0}\u{a0}:",
        Therefore => "Donc {0}.",
        SoTrueHere => "Comme {0}, la propriété est vraie pour {1}.",

        // Algebra
        Rearrange => "on réordonne",
        Simplify => "on simplifie",
        SimplifyBracket => "on réduit la parenthèse",
        Expand => "on développe",
        ExpandAndCollect => "on développe et on réduit",
        ExpandWith => "on développe, avec {0}",
        MultiplyOut => "on développe",
        Collect => "on réduit",
        CollectCoefficients => "on regroupe les termes semblables",
        Factorise => "on factorise",
        TakeOut => "on factorise par {0}",
        Regroup => "on regroupe",
        RemoveBracket => "on supprime la parenthèse",
        AsProduct => "une puissance est un produit",
        SplitTerms => "on décompose les termes",
        CommonDenominator => "on réduit au même dénominateur",
        BracketFraction => "une seule fraction par parenthèse",
        SplitFraction => "on sépare la fraction",
        Cancel => "on simplifie la fraction",
        Conjugate => "on multiplie par la quantité conjuguée",
        MultiplyBoth => "même facteur en haut et en bas",
        FromAbove => "d'après ce qui précède",
        Put => "on pose {0}",
        Replace => "on remplace {0} par {1}",

        // Laws
        IndexLaw => "règles sur les puissances",
        FactorialLaw => "définition de la factorielle",
        Definition => "par définition",
        Recurrence => "d'après la relation de récurrence",
        BinomialFormula => "formule du coefficient binomial",
        InFactorials => "coefficients binomiaux en factorielles",
        CatalanFormula => "formule des nombres de Catalan",
        Pascal => "formule de Pascal",
        WholePart => "on prend la partie entière",
        AlwaysWhole => "{0} est toujours entier",
        DivideOut => "on divise terme à terme",
        Remainder => "on prend le reste",
        InThisCase => "dans ce cas",
        LogarithmLaw => "propriétés du logarithme",
        SquareFactor => "on extrait les carrés",
        RootLaw => "racine d'un produit",
        Tangent => "définition de la tangente",
        KnownAngle => "valeurs remarquables, à un nombre entier de tours près",
        DoubleAngle => "formule de duplication",
        AdditionFormula => "formule d'addition",
        Pythagoras => "relation fondamentale de la trigonométrie",
        ProductToSum => "transformation de produit en somme",
        ArctanLaw => "formule d'addition de l'arctangente",
        Euclid => "lemme d'Euclide",
        Binet => "formule de Binet",
        GoldenRatio => "Posons {0} et {1}, de sorte que {2}. La formule de Binet donne\u{a0}:",

        // Signs
        InPowersOf => "suivant les puissances de {0}",
        CompleteSquare => "forme canonique",
        SquaresNotNegative => "un carré n'est jamais négatif",
        NoPartNegative => "aucun terme n'est négatif",
        ShownBelow => "voir ci-dessous",
        CompareSquares => "Ni {0} ni {1} n'est négatif\u{a0}; on peut donc comparer leurs carrés\u{a0}:",
        LargerBase => "Ici {0}, car {1} et aucun des deux n'est négatif.",
        ByCalculation => "Le calcul donne {0}.",
        TakeTheDifference => "Calculons la différence des deux membres\u{a0}:",
        SinceThen => "Comme {0}, on a {1}.",
        NotAMultiple => "Or {0} n'est pas un multiple de {1}, donc n'est pas nul.",
        HasOneSign => "Le facteur {0} garde un signe constant\u{a0}:",
        NumeratorNotZero => "Le numérateur n'est pas nul, donc {0}.",
        NoFactorZero => "Aucun facteur n'est nul, donc {0}.",
        PairIntoSquares => "on regroupe les termes en carrés",
        PowerGrows => "Ici {0}, car {1} et {2}.",
        TangentLine => "position d'une courbe convexe ou concave par rapport à sa tangente",
        Bernoulli => "inégalité de Bernoulli",
        DifferenceIs => "la différence vaut {0}",

        // Sums
        Let => "Posons {0}.",
        LetAndSplit => "Posons {0}. Décomposons le terme général en éléments simples\u{a0}:",
        LetAndDifference => "Posons {0}. Le terme général est une différence\u{a0}:",
        PartialFractions => "éléments simples",
        ClearDenominators => "on chasse les dénominateurs",
        InRows => "Écrivons une ligne pour chaque valeur de {0}\u{a0}:",
        RestCancel => "les autres se simplifient",
        AsQuotient => "Chaque facteur est un quotient de valeurs consécutives\u{a0}:",
        CallTheSum => "Notons {0} la somme, et multiplions-la par la raison {1}\u{a0}:",
        MultiplyBy => "on multiplie par {0}",
        SubtractCancel => "on soustrait\u{a0}: les termes égaux s'annulent",
        SubtractPowers => "on soustrait, puissance par puissance",
        DivideBy => "on divise par {0}",
        DivideByNonZero => "on divise par {0}, qui n'est pas nul",
        WriteTwice => "Notons {0} la somme, et écrivons-la dans les deux sens\u{a0}:",
        Backwards => "dans l'ordre inverse",
        AddInPairs => "on additionne terme à terme",
        EqualPairs => "il y a {0} paires égales",
        DegreeOfSum => {
            "Posons {0}. Ses différences sont polynomiales en {2}\u{a0}; c'est donc un polynôme, de degré {1}\u{a0}:"
        }
        Differences => "différences d'ordre {0}",
        TryPolynomial => "Donc {0}. Comparons le début de chaque ligne de son tableau avec le nôtre\u{a0}:",
        WriteOut => "on écrit les termes",
        InSigma => "avec le symbole de sommation",
        SplitSum => "on sépare la somme",
        SplitRange => "on coupe la somme en {0}",
        IsConstant => "{0} est constant",
        PutBackwards => "on pose {0}, en sommant à rebours",
        DifferenceOfSums => "différence de deux sommes partant de 1",
        ExchangeSums => "on intervertit les sommes",
        StandardSums => "sommes usuelles",
        GeometricSeries => "somme d'une suite géométrique",
        HarmonicSum => "définition des nombres harmoniques",

        // Binomial sums
        UseBinomialTheorem => "On utilise la formule du binôme, {0}.",
        BinomialTheorem => "formule du binôme",
        BinomialLessFirst => "formule du binôme, sans son premier terme",
        OddTermsCancel => "en développant, les termes impairs s'annulent",
        AddFirstTerms => "on fait partir la somme de 0",
        StartAtZero => "on décale chaque somme pour partir de 0",
        SplitAndShift => "on sépare, on décale, on ôte les termes nuls",
        Symmetry => "symétrie des coefficients binomiaux",
        CompareCoefficients => {
            "Comparons les coefficients de {0} dans {1}. À gauche, le terme en {2} du premier facteur et le terme en {3} du second donnent {4}."
        }
        CoefficientOf => "coefficient de {0} dans {1}",
        SameRecurrence => {
            "Montrons que les deux membres vérifient la même relation de récurrence (méthode de Wilf et Zeilberger)."
        }
        NameTheSum => "Posons {0}, avec\u{a0}:",
        TheCertificate => "le certificat",
        ThenFor => "Alors, pour {0}\u{a0}:",
        ThenForInside => {
            "Alors l'égalité suivante est vraie pour {0} avec {1}, et s'étend aux autres valeurs si l'inverse de la factorielle d'un entier négatif vaut 0\u{a0}:"
        }
        CheckByRatios => {
            "Pour le vérifier, simplifions les factorielles et écrivons chaque terme comme multiple de {0}\u{a0}:"
        }
        WhatIsLeft => "Les coefficients de {0} dans les deux membres sont égaux\u{a0}:",
        CheckByFactorials => {
            "Pour le vérifier, on écrit les coefficients binomiaux en factorielles et on met en facteur."
        }
        SumOver => {
            "Sommons ces égalités sur {0}. Les membres de droite se télescopent et, avec les termes extrêmes, il reste\u{a0}:"
        }
        SumByParts => {
            "Multiplions ces égalités par {0}, et sommons sur {1}. Par une transformation d'Abel, il reste\u{a0}:"
        }
        RightObeys => "L'autre membre vérifie la même relation\u{a0}:",

        // Cases
        Case => "*Cas* {0}\u{a0}:",
        ByRemainder => {
            "Distinguons les cas selon le reste de la division de {0} par {1}. Dans chacun, {2} est un entier."
        }
        ByFractionalPart => "Posons {0}, et distinguons les cas selon la partie fractionnaire.",
        CoprimeFactors => "Comme {0}, et que {1} sont premiers entre eux, on les traite séparément.",
        OnlyRemainders => {
            "Modulo {0}, le reste de {1} ne dépend que de celui de {2}\u{a0}; ces valeurs couvrent donc tous les cas\u{a0}:"
        }
        AllMultiples => "Chacune est un multiple de {0}, donc {1}.",

        // Limits
        LimitOfSums => "La somme d'une série est la limite de ses sommes partielles.",
        LimitOfProducts => "Un produit infini est la limite de ses produits partiels.",
        AsLetterGrows => "Quand {0}\u{a0}:",
        GeometricWins => "car {0}, par croissances comparées en {1}",
        DenominatorWins => "le dénominateur croît plus vite que le numérateur",
        Classical => "On admet ici un résultat classique ({0})\u{a0}:",

        // Counting and arithmetic
        CountInTurn => {
            "Choisissons les variables l'une après l'autre. Les conditions laissent à chacune ces valeurs\u{a0}:"
        }
        AddOver => "on somme sur {0}",
        SoManyValues => "{0} valeurs",
        OneValue => "déterminé par les autres",
        ByCounting => "d'après ce dénombrement",
        WorkOut => "on calcule",
        WorkOutPowers => "on calcule les puissances",
        Multiply => "on multiplie",
        AddUp => "on effectue la somme",
        ByComputer => "terme à terme, par ordinateur",
        AndPlainly => "Or {0}.",

        // Refutations
        Claim => "*Affirmation\u{a0}:* {0}.",
        False => "*C'est faux\u{a0}:*",
        FalseAt => "*C'est faux.* Pour {0}\u{a0}:",
        Undefined => "non défini",
        TooLarge => "trop grand pour être écrit",
        DoesNotDivide => "{0} ne divise pas {1}",
        IsFalse => "{0} est faux",
        NoValue => "un membre n'est pas défini",
        FailsSince => "L'affirmation est fausse, car {0}.",
        OneIsEnough => "L'affirmation est en défaut, car {0}. Un seul contre-exemple suffit.",
        Keeping => "Avec {0}\u{a0}:",
        Holds => "",
        Fails => "faux",
        FirstFailure => "← premier échec",
        CorrectPart => "*Correction\u{a0}:* remplacer {0} par {1}.",
        CorrectFormula => "*Correction\u{a0}:* la formule est erronée.",
        CorrectBounds => "*Correction\u{a0}:* les bornes de l'indice sont erronées.",
        CorrectRelation => "*Correction\u{a0}:* le signe est erroné.",
        CorrectCondition => "*Correction\u{a0}:* il faut la condition {0}.",
        Corrected => "On a bien {0}.",
    }
}

/// A classical result, from the name that the kernel gives it.
pub fn classical(name: &str) -> Option<&'static str> {
    Some(match name {
        "the exponential series" => "la série exponentielle",
        "Mercator's series for the logarithm" => "le développement en série du logarithme",
        "Gregory's series for the arctangent" => "le développement en série de l'arctangente",
        "the sine series" => "le développement en série du sinus",
        "the cosine series" => "le développement en série du cosinus",
        "Euler's solution of the Basel problem" => "la solution d'Euler au problème de Bâle",
        "Euler's value of ζ(4)" => "la valeur de ζ(4), due à Euler",
        "Euler's value of ζ(6)" => "la valeur de ζ(6), due à Euler",
        _ => return None,
    })
}
