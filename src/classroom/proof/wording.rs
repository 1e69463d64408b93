//! What the marker says.

use crate::output::wording::wording;

wording! { pub Say {
    // The page.
    Sound: "sound", "correct";
    Flawed: "flawed", "faux";
    Review: "review", "à revoir";
    AllFollows: "every line follows, and the question is finished", "chaque ligne est justifiée, et la question est traitée";
    PersonShouldLook: "no fault is certain, but a person should look", "aucune faute n'est certaine, mais il faut relire";
    FirstBadLine: "the first bad line is line {0}", "la première erreur est à la ligne {0}";
    PartMissing: "a part is missing", "il manque une partie";
    Titled: "{0}: {1}", "{0} : {1}";
    Claim: "Claim: {0}", "Énoncé : {0}";
    Question: "Question: {0}", "Question : {0}";
    Expected: "Expected answer: {0}", "Réponse attendue : {0}";
    FollowsFromSlip: "This follows from line {0}.", "Cohérent avec la ligne {0}.";
    ClassTotal: "{0} sound, {1} flawed, {2} to review, of {3}.", "Sur {3} copies : {0} sans faute, {1} avec une faute, {2} à revoir.";
    CommonFaults: "Common faults:", "Fautes fréquentes :";
    Pupils: "pupils", "élèves";
    Fault: "fault", "faute";
    Who: "who", "qui";

    // Reading.
    NoQuestion: "The question cannot be read: {0}.", "La question n'a pas pu être lue : {0}.";
    NotMarked: "Questions of this kind are not marked.", "Les questions de ce type ne sont pas corrigées.";
    Unread: "This cannot be read: {0}.", "Cette ligne n'a pas pu être lue : {0}.";
    Unmatched: "Its brackets or dots cannot be read for certain.", "Ses parenthèses ou ses points sont ambigus.";
    UnknownName: "It is not clear what {0} stands for.", "On ne sait pas ce que désigne {0}.";
    PartInWords: "Part of this formula is in words.", "Une partie de cette formule est écrite en mots.";
    NoLineAbove: "It is not clear which line this goes on from.", "On ne sait pas de quelle ligne ceci est la suite.";
    Stray: "It is not clear how {0} comes from the lines above.", "On ne voit pas d'où vient {0}.";
    ReadAs: "Read as {0}.", "Lu comme {0}.";
    NeedsBrackets: "This is right only with brackets that are not written: {0}.", "Ce n'est juste qu'avec des parenthèses qui manquent : {0}.";
    Stopped: "Marking stopped early: {0}.", "La correction s'est arrêtée : {0}.";

    // One line.
    Says: "This says {0}.", "Cela donne {0}.";
    SaysAt: "At {0} this says {1}.", "Pour {0}, cela donne {1}.";
    SaysMultiple: "that {0} is a multiple of {1}", "{0} multiple de {1}";
    False: "This is false.", "C'est faux.";
    FalseAt: "At {0} this is false.", "C'est faux pour {0}.";
    Differentiated: "The derivatives of the two sides differ.", "Les dérivées des deux membres diffèrent.";
    NoValue: "A side has no value at some point.", "Un membre n'est pas toujours défini.";
    DividesByZero: "This divides by {0}, which may be 0. That has not been ruled out.", "On divise par {0}, qui peut être nul. Ce cas n'a pas été exclu.";
    CancelsZero: "The line above has been divided by {0}, which is 0 there.", "La ligne précédente a été divisée par {0}, qui s'y annule.";
    Needs: "This needs {0}, which has not been shown.", "Il faut {0}, ce qui n'a pas été montré.";
    ShouldEndIn: "The line should end in {0}.", "La ligne devrait finir par {0}.";
    ShouldBe: "The line should be {0}.", "La ligne devrait être {0}.";
    NeedsLargerStart: "This needs {0}, but only {1} is known.", "Il faut {0}, or on sait seulement que {1}.";
    Leap: "{0} is true, but it is more than one step from the lines above.", "{0} est vrai, mais il manque des étapes.";
    Unproved: "{0} was not shown to follow from the lines above.", "{0} n'a pas pu être déduit des lignes précédentes.";
    NotInteger: "{0} need not be an integer.", "{0} n'est pas forcément un entier.";
    TurnsRound: "The signs of this chain point both ways, so it says nothing of its two ends.", "Les inégalités de cette chaîne changent de sens : elle ne compare pas ses extrémités.";

    // Proofs.
    StatesGoal: "This states what has to be proved. No working leads to it.", "C'est ce qu'il faut démontrer, et aucun calcul n'y mène.";
    WorksFromGoal: "This states what has to be proved. The lines after it work from the goal, not towards it.", "C'est ce qu'il faut démontrer : la suite part de la conclusion au lieu d'y arriver.";
    AssumesGoal: "This assumes what has to be proved.", "On suppose ici ce qu'il faut démontrer.";
    NotReversed: "The proof works back from the goal, and its steps were not shown to reverse.", "La preuve part de la conclusion, et l'équivalence des étapes n'a pas pu être établie.";
    BothSides: "Both sides are worked out at once. Until they meet, this line is only an aim.", "Les deux membres sont calculés en même temps : cette ligne n'est encore qu'un objectif.";
    StraightToGoal: "This goes straight to the goal, and does not show how.", "La conclusion est affirmée sans dire comment on y arrive.";
    OnlyWished: "This is said to be needed, but it is not shown.", "Ceci est annoncé, mais pas démontré.";
    NoWorking: "No working leads to {0}.", "Aucun calcul ne mène à {0}.";
    StopsAt: "The working stops at {0} on line {1}, and never reaches {2}.", "Le calcul s'arrête à {0} (ligne {1}) sans arriver à {2}.";
    ExamplesOnly: "Only examples are checked. No number of them proves the claim for every value.", "Seuls des exemples sont vérifiés : cela ne démontre pas le cas général.";
    MissingCase: "None of the cases covers {0}.", "Aucun des cas ne couvre {0}.";
    OnlyCase: "This takes a special case, which leaves out {0}.", "On se limite ici à un cas particulier, qui exclut {0}.";
    SameLetter: "One letter is used for numbers that may differ.", "Une même lettre sert pour des nombres qui peuvent être différents.";
    FalseClaim: "The claim is false, so the proof cannot be right.", "L'énoncé est faux, donc la preuve ne peut pas être juste.";
    Unconfirmed: "Each line follows, but the claim itself could not be confirmed.", "Chaque ligne est justifiée, mais l'énoncé lui-même n'a pas pu être confirmé.";
    NoContradiction: "No contradiction was found in the lines.", "Aucune contradiction n'a été trouvée dans ces lignes.";

    // Induction.
    FalseBase: "The claim is false for {0}.", "L'énoncé est faux pour {0}.";
    NoBase: "There is no base case: {0} is never checked.", "Il manque l'initialisation : {0} n'est jamais vérifié.";
    BaseTooLate: "The base case is {0}, so {1} is never covered.", "L'initialisation est faite pour {0} : {1} n'est pas couvert.";
    TooFewBases: "The step uses {0} earlier cases, so {1} must be checked too.", "L'hérédité utilise {0} rangs : il faut aussi vérifier {1}.";
    StepTooLate: "The step is only for {0}, so nothing reaches {1}.", "L'hérédité ne vaut que pour {0} : rien n'atteint {1}.";
    NoFirstValue: "The claim is about every integer, and the induction leaves out those below {0}.", "L'énoncé porte sur tous les entiers, et la récurrence laisse de côté ceux d'avant {0}.";
    BaseNotWorked: "The two sides are not worked out for {0}.", "Les deux membres ne sont pas calculés pour {0}.";
    NotHypothesis: "This is not the statement to be proved. The hypothesis should be {0}.", "Ce n'est pas la propriété à démontrer. L'hypothèse devrait être {0}.";
    AssumesAll: "This assumes the statement for every value, which is what has to be proved. Assume it for one value only.", "On suppose la propriété pour tout entier, ce qui est justement à démontrer. Il faut la supposer à un rang fixé.";
    AssumesNext: "This assumes the case {0}, which is what the step has to prove from the case {1}.", "On suppose le rang {0}, qu'il faut justement déduire du rang {1}.";
    UsesEarlierCase: "This uses the case {0}, which is not assumed. Assume two cases, and check two base cases.", "On utilise le rang {0}, qui n'est pas supposé. Il faut supposer deux rangs, et en vérifier deux.";
    NoHypothesis: "Nothing says what is assumed.", "L'hypothèse de récurrence n'est pas énoncée.";
    NoConclusion: "The proof has no closing sentence.", "Il manque la phrase de conclusion.";

    // Equations and expressions.
    Loses: "{0} fits line {1}, but not this one.", "{0} vérifie la ligne {1}, mais pas celle-ci.";
    Gains: "{0} fits this line, but not line {1}.", "{0} vérifie cette ligne, mais pas la ligne {1}.";

    Extraneous: "{0} is no solution of the question, and it is never rejected.", "{0} n'est pas solution, et cette valeur n'est pas rejetée.";
    Rejects: "{0} is a solution.", "{0} est bien solution.";
    NoCombination: "Row {0} is no combination of the rows on line {1}.", "La ligne {0} de la matrice n'est pas une combinaison de celles de la ligne {1}.";
    NotFrom: "This does not come from line {0}.", "Ceci ne découle pas de la ligne {0}.";
    NotSeenFrom: "It is not clear how this comes from line {0}.", "On ne voit pas comment ceci vient de la ligne {0}.";
    AnswerShouldBe: "The answer should be {0}.", "La réponse devrait être {0}.";
    AnswerUnconfirmed: "The answer could not be confirmed.", "La réponse n'a pas pu être confirmée.";
    Unpaired: "The answer does not say which values go together.", "La réponse ne dit pas quelles valeurs vont ensemble.";
    TermIs: "In this progression, {0} is {1}.", "Dans cette suite, {0} vaut {1}.";
    FirstTerm: "The first term is {0}.", "Le premier terme est {0}.";
    LastDigits: "This is close to {0}, but not right to the digits written.", "C'est proche de {0}, mais les derniers chiffres sont faux.";
    Unfinished: "The working stops before the answer.", "Le calcul s'arrête avant la réponse.";
    NotRounded: "The answer is right, but {0} as asked.", "La réponse est juste, mais : {0}.";
    LacksForm: "The last line is equal to the question, but {0} as asked.", "La dernière ligne est égale à l'expression donnée, mais : {0}.";
    NoConstant: "The constant of integration is left out.", "Il manque la constante d'intégration.";
} }

wording! { pub Named {
    FalseLine: "a slip", "erreur de calcul";
    DivisionByZero: "division by what may be 0", "division par une quantité qui peut être nulle";
    NeedsLargerStart: "an inequality that needs a larger start", "inégalité vraie seulement à partir d'un rang plus grand";
    MissingBase: "no base case", "initialisation absente";
    FalseBase: "a false base case", "initialisation fausse";
    WrongBase: "a base case at the wrong value", "initialisation au mauvais rang";
    WrongHypothesis: "a wrong hypothesis", "hypothèse de récurrence fausse";
    AssumesGoal: "the goal is assumed", "la conclusion est supposée";
    UnfinishedStep: "an unfinished step", "hérédité inachevée";
    ExamplesOnly: "examples only", "seulement des exemples";
    MissingCase: "a missing case", "un cas oublié";
    FalseClaim: "a false claim", "énoncé faux";
    LostSolution: "a lost solution", "une solution perdue";
    ExtraneousSolution: "an extraneous solution", "une solution en trop";
    SignNotTurned: "a sign not turned round", "sens de l'inégalité non changé";
    Unreadable: "unreadable", "illisible";
    Leap: "a leap", "des étapes manquent";
    Unclear: "unclear", "peu clair";
    Unfinished: "unfinished", "inachevé";
} }
