//! The tutorial's text. What can be typed is in back quotes.

pub struct Lesson {
    pub title: &'static str,
    /// A paragraph on each line.
    pub text: &'static str,
    /// All the definitions that the lesson needs. They are shown and run.
    pub given: &'static str,
    pub task: &'static str,
    pub hint: &'static str,
    pub answer: &'static str,
    /// Likely wrong expressions, each with its reply.
    pub mistakes: &'static [(&'static str, &'static str)],
    /// What to take from the answer.
    pub moral: &'static str,
}

pub const WELCOME: &str = "This takes about ten minutes, and leaves your own names alone. Any answer that means the \
    right thing counts. You can also type `hint`, `skip` or `quit`.";

pub const FAREWELL: &str = "That is the whole tutorial. At the prompt, `:help` lists the commands, \
    `:help functions` has more ways to write a clue, and `:save FILE` keeps your work.";

pub const LESSONS: &[Lesson] = &[
    Lesson {
        title: "A first δ",
        text: "`δ x y` is 1 where the variables x and y are equal, and 0 where they differ. You can type δ as a \
               plain `d`.\nThe next line, which has been run for you, lets each variable be 1, 2 or 3.",
        given: "Values 3",
        task: "Write the δ that says: a equals b.",
        hint: "Type `d`, then the two variables, with spaces between.",
        answer: "δ a b",
        mistakes: &[("δ x y", "That is about x and y. This one is about a and b.")],
        moral: "A δ can hold more variables: `δ a b c` says that all three are equal.",
    },
    Lesson {
        title: "Saying no",
        text: "A δ is always 0 or 1, so taking it from 1 turns it into its opposite.",
        given: "Values 3",
        task: "Write: a differs from b.",
        hint: "Start with `1 -` and go on with your last answer.",
        answer: "1 - δ a b",
        mistakes: &[
            ("δ a b", "That is 1 where they are equal. Take it from 1."),
            ("δ a b - 1", "That is -1 where they differ. Subtract the other way round."),
        ],
        moral: "It is 1 exactly where the δ is 0.",
    },
    Lesson {
        title: "Sets of values",
        text: "A set after the variables limits their value: `δ x {1, 3}` says that x is 1 or 3. This is the \
               extended Kronecker delta, or EKD.",
        given: "Values 3",
        task: "Write: a equals b, and their value is 2 or 3.",
        hint: "One δ does it: both variables, then the set in braces.",
        answer: "δ a b {2, 3}",
        mistakes: &[("δ a {2, 3} δ b {2, 3}", "That lets a be 2 while b is 3. Put both in one δ.")],
        moral: "With the empty set `{}` no value is left, and the δ is 0.",
    },
    Lesson {
        title: "Multiplying means and",
        text: "Factors side by side multiply, and a product is 1 only where each factor is. `Expand(…)` works a \
               product out. Here are two named factors:",
        given: "Values 3\nLow = δ a b {1, 2}\nHigh = δ b c {2, 3}",
        task: "Expand the product of Low and High.",
        hint: "Put the two names side by side, inside `Expand( )`.",
        answer: "Expand(Low High)",
        mistakes: &[("Low + High", "A sum adds up cases. For both at once, leave out the +.")],
        moral: "EKDs that share a variable merge into one, here `δ a b c {2}`. It has the variables of \
                both, and the values that are in both sets.",
    },
    Lesson {
        title: "Counting",
        text: "`SumOver(…)` adds an expression up over all values of its variables, which counts the cases where \
               it is 1. With no values declared there are k of them, and the count is a polynomial.",
        given: "Triangle = (1 - δ a b) (1 - δ b c) (1 - δ a c)",
        task: "In how many ways can k colours go on a triangle's corners, with no two alike?",
        hint: "Give the name Triangle to `SumOver( )`.",
        answer: "SumOver(Triangle)",
        mistakes: &[
            ("Triangle", "That is the condition itself. Now sum it."),
            ("6", "That is the count for three colours. Leave k open."),
        ],
        moral: "That is the triangle's chromatic polynomial. `Distinct(a, b, c)` is short for the same product.",
    },
    Lesson {
        title: "A clue",
        text: "In a logic puzzle the people are the values, and each thing that one of them has is a variable. \
               Five friends have five star signs. Clue 19 says that the Pisces is Cindy or Nelson:",
        given: "Values Cindy, Justina, Rowena, Frank, Nelson\nC19 = δ Pisces {Cindy, Nelson}",
        task: "Write clue 19a: Frank is not the Pisces.",
        hint: "`δ Pisces {Frank}` says that he is. Take it from 1.",
        answer: "1 - δ Pisces {Frank}",
        mistakes: &[("δ Pisces {Frank}", "That says that he is the Pisces. Take it from 1.")],
        moral: "But does it tell us anything that clue 19 did not?",
    },
    Lesson {
        title: "A clue that adds nothing",
        text: "`:trace` before an expression works it out one rule at a time, and underlines what changes.",
        given: "Values Cindy, Justina, Rowena, Frank, Nelson\nC19 = δ Pisces {Cindy, Nelson}\n\
                C19a = 1 - δ Pisces {Frank}",
        task: "Trace the product of the two clues.",
        hint: "Type `:trace`, then the two names side by side.",
        answer: ":trace C19 C19a",
        mistakes: &[],
        moral: "The two sets have no value in common, so the second term is 0 and only C19 is left. The algebra \
                has proved that 19a is redundant.",
    },
    Lesson {
        title: "Linking two things",
        text: "Ada, Ben and Cho each have one pet and one drink. Cat stands for whoever has the cat, and Tea for \
               whoever drinks tea.",
        given: "Values Ada, Ben, Cho",
        task: "With the variables Dog and Tea, write: the dog's owner drinks tea.",
        hint: "Dog and Tea are the same person, so the two variables are equal.",
        answer: "δ Dog Tea",
        mistakes: &[("1 - δ Dog Tea", "That says that they are different people.")],
        moral: "A clue can link two things without naming anyone.",
    },
    Lesson {
        title: "A whole puzzle",
        text: "A puzzle is the product of its rules and its clues, and `:solve` before it finds where that is 1.",
        given: "Values Ada, Ben, Cho\nPets = Distinct(Cat, Dog, Eel)\nDrinks = Distinct(Tea, Milk, Soda)\n\
                Clue1 = δ Cat {Ada}\nClue2 = δ Dog Tea\nClue3 = 1 - δ Eel {Ben}\nClue4 = 1 - δ Eel Milk",
        task: "Solve the product of all six.",
        hint: "Type `:solve Pets Drinks`, then the four clues. Tab completes a name.",
        answer: ":solve Pets Drinks Clue1 Clue2 Clue3 Clue4",
        mistakes: &[],
        moral: "Ada has the cat and milk, Ben the dog and tea, and Cho the eel and soda.",
    },
];
