//! Settings and names for puzzles that start from nothing.

use super::random::Random;
use super::sentence::{ItemPhrases, Phrasing};

pub const LARGEST_SIZE: usize = 8;
pub const MOST_CATEGORIES: usize = 6;

/// A title, the items, and how to say of someone that they have one, do not, or are the one who does.
struct Category {
    title: &'static str,
    items: [&'static str; LARGEST_SIZE],
    /// Subject, affirmed, denied. `{}` is the item as it is named, and `{l}` in lower case.
    words: [&'static str; 3],
}

struct Theme {
    /// `{}` is how many people there are.
    setting: &'static str,
    /// In their order.
    values: Category,
    before: &'static str,
    offset: &'static str,
    unit: &'static str,
    /// After the people's names.
    categories: [&'static Category; MOST_CATEGORIES - 1],
}

macro_rules! categories {
    ($($name:ident: $title:literal, $items:expr, $words:expr;)*) => {
        $(static $name: Category = Category { title: $title, items: $items, words: $words };)*
    };
}

categories! {
    PEOPLE: "People", ["Amara", "Bruno", "Chiyo", "Dmitri", "Elif", "Farid", "Greta", "Hugo"], ["{}", "is {}", "is not {}"];
    PETS: "Pets", ["Cat", "Dog", "Ferret", "Gecko", "Hamster", "Parrot", "Rabbit", "Tortoise"],
        ["the {l} owner", "keeps the {l}", "does not keep the {l}"];
    DRINKS: "Drinks", ["Cider", "Cocoa", "Coffee", "Juice", "Lemonade", "Milk", "Tea", "Water"],
        ["the {l} drinker", "drinks {l}", "does not drink {l}"];
    JOBS: "Jobs", ["Baker", "Chemist", "Dentist", "Farmer", "Judge", "Nurse", "Pilot", "Tailor"],
        ["the {l}", "is the {l}", "is not the {l}"];
    INSTRUMENTS: "Instruments", ["Banjo", "Cello", "Flute", "Harp", "Oboe", "Piano", "Trumpet", "Violin"],
        ["the {l} player", "plays the {l}", "does not play the {l}"];
    COLOURS: "Colours", ["Black", "Blue", "Green", "Orange", "Purple", "Red", "White", "Yellow"],
        ["the person in {l}", "wears {l}", "does not wear {l}"];
    CITIES: "Cities", ["Accra", "Cairo", "Dublin", "Hanoi", "Lima", "Naples", "Oslo", "Quito"],
        ["the person from {}", "is from {}", "is not from {}"];
    COMPOSERS: "Composers", ["Bach", "Chopin", "Debussy", "Elgar", "Grieg", "Haydn", "Mozart", "Ravel"],
        ["the person who chose {}", "chose {}", "did not choose {}"];
    FRUITS: "Fruits", ["Apple", "Banana", "Fig", "Kiwi", "Mango", "Peach", "Pear", "Plum"],
        ["the {l} eater", "eats the {l}", "does not eat the {l}"];
    FLOWERS: "Flowers", ["Asters", "Dahlias", "Irises", "Lilies", "Peonies", "Poppies", "Roses", "Tulips"],
        ["the grower of {l}", "grows {l}", "does not grow {l}"];
}

static THEMES: [Theme; 4] = [
    Theme {
        setting: "{} neighbours live in one tower, each on a different floor.",
        values: Category {
            title: "Floors",
            items: ["Floor1", "Floor2", "Floor3", "Floor4", "Floor5", "Floor6", "Floor7", "Floor8"],
            words: ["the person on {l}", "lives on {l}", "does not live on {l}"],
        },
        before: "{a} lives somewhere below {b}",
        offset: "{b} lives exactly {n} above {a}",
        unit: "floor",
        categories: [&PETS, &DRINKS, &JOBS, &INSTRUMENTS, &FLOWERS],
    },
    Theme {
        setting: "{} runners finish a race, with no ties.",
        values: Category {
            title: "Places",
            items: ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"],
            words: ["the runner who finishes {l}", "finishes {l}", "does not finish {l}"],
        },
        before: "{a} finishes somewhere ahead of {b}",
        offset: "{a} finishes exactly {n} ahead of {b}",
        unit: "place",
        categories: [&COLOURS, &CITIES, &FRUITS, &JOBS, &DRINKS],
    },
    Theme {
        setting: "{} musicians each give one recital, in different months of one year.",
        values: Category {
            title: "Months",
            items: ["January", "February", "March", "April", "May", "June", "July", "August"],
            words: ["the {} performer", "performs in {}", "does not perform in {}"],
        },
        before: "{a} performs some time before {b}",
        offset: "{b} performs exactly {n} after {a}",
        unit: "month",
        categories: [&INSTRUMENTS, &COMPOSERS, &CITIES, &COLOURS, &DRINKS],
    },
    Theme {
        setting: "{} gardeners each tend one plot in a row. The plots are numbered from the left.",
        values: Category {
            title: "Plots",
            items: ["Plot1", "Plot2", "Plot3", "Plot4", "Plot5", "Plot6", "Plot7", "Plot8"],
            words: ["the gardener at {l}", "tends {l}", "does not tend {l}"],
        },
        before: "{a} gardens somewhere to the left of {b}",
        offset: "{b} gardens exactly {n} to the right of {a}",
        unit: "plot",
        categories: [&FLOWERS, &JOBS, &PETS, &COLOURS, &CITIES],
    },
];

/// Who and what a new puzzle is about.
pub struct Scenario {
    pub setting: String,
    pub values: Vec<&'static str>,
    /// Each a title and its items, in the order of the variables.
    pub categories: Vec<(&'static str, Vec<&'static str>)>,
    pub phrasing: Phrasing,
}

impl Scenario {
    /// `size` is from 2 to [`LARGEST_SIZE`], and `categories` from 1 to [`MOST_CATEGORIES`].
    pub fn draw(size: usize, categories: usize, random: &mut Random) -> Self {
        let theme = &THEMES[random.below(THEMES.len())];
        let mut chosen = vec![(&theme.values, theme.values.items[..size].to_vec())];
        for category in [&PEOPLE].into_iter().chain(random.shuffled(theme.categories)).take(categories) {
            let mut items = random.shuffled(category.items);
            items.truncate(size);
            items.sort_unstable();
            chosen.push((category, items));
        }
        let words = |category: &Category, item: &str| {
            let stem = item.trim_end_matches(|c: char| c.is_ascii_digit());
            let lower = format!("{} {}", stem.to_lowercase(), &item[stem.len()..]);
            let [subject, affirmed, denied] =
                category.words.map(|words| words.replace("{}", item).replace("{l}", lower.trim_end()));
            ItemPhrases { subject, affirmed, denied }
        };
        let phrasing = Phrasing {
            items: chosen
                .iter()
                .flat_map(|(category, items)| items.iter().map(|item| words(category, item)))
                .collect(),
            before: theme.before,
            offset: theme.offset,
            unit: Some(theme.unit),
            neither: "{a} is neither {b} nor {c}",
            all_differ: "{a}, {b} and {c} are three different people",
        };
        let how_many = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight"][size - 2];
        let values = chosen.remove(0).1;
        let categories = chosen.into_iter().map(|(category, items)| (category.title, items)).collect();
        Self { setting: theme.setting.replace("{}", how_many), values, categories, phrasing }
    }
}
