//! Imports run one way: down the layers, and never in a circle of files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use syn::visit::{self, Visit};
use syn::{Attribute, ImplItemFn, Item, ItemFn, ItemImpl, ItemMod, ItemUse, UseTree, Visibility};

/// The top-level modules, lowest first. Each may import only those before it.
const LAYERS: &str = "budget sorting notation algebra graph graph_files roots sequence constraint solve count derive \
    compare puzzle document render syntax lang builtins handout assist session notebook system terminal api";

/// The segments of a path, from the crate's root.
type Name = Vec<String>;

/// What one file says outside its tests.
#[derive(Default)]
struct Module {
    name: Name,
    file: PathBuf,
    children: Vec<String>,
    /// What each name in a `use` line stands for.
    imports: BTreeMap<String, Name>,
    /// The paths in its code. A re-export is none of them: it only passes a name on.
    paths: Vec<Name>,
}

type Modules = BTreeMap<Name, Module>;

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

impl Module {
    fn add_use(&mut self, mut path: Name, tree: &UseTree, is_private: bool) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_private);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(path.clone(), tree, is_private);
                }
                return;
            }
            UseTree::Glob(_) => return self.paths.push([path, vec!["*".into()]].concat()),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(name) => (&name.ident, Some(name.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        let alias = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        // A line like `use smallvec::smallvec` would make its name stand for itself.
        if alias != path[0] {
            self.imports.insert(alias, path.clone());
        }
        if is_private && last != "self" {
            self.paths.push(path);
        }
    }

    /// The path as it reads from the crate's root.
    fn absolute(&self, path: &[String]) -> Name {
        let mut name = self.name.clone();
        for segment in path {
            match segment.as_str() {
                "crate" => name.clear(),
                "super" => drop(name.pop()),
                "self" => {}
                _ => name.push(segment.clone()),
            }
        }
        name
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(ItemMod { attrs, .. })
            | Item::Use(ItemUse { attrs, .. })
            | Item::Fn(ItemFn { attrs, .. })
            | Item::Impl(ItemImpl { attrs, .. })
                if is_for_tests(attrs) => {}
            Item::Mod(ItemMod { ident, content: None, .. }) => self.children.push(ident.to_string()),
            Item::Use(line) => {
                self.add_use(Vec::new(), &line.tree, matches!(line.vis, Visibility::Inherited))
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item_fn(&mut self, method: &ImplItemFn) {
        if !is_for_tests(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    /// `pub(in crate::x)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

/// Reads a module's file, and those of all the modules below it.
fn read(name: Name, file: PathBuf, modules: &mut Modules) {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(&file)).unwrap();
    let mut module = Module { name: name.clone(), file, ..Module::default() };
    module.visit_file(&syn::parse_file(&text).unwrap());
    for child in &module.children {
        let name = [&name[..], std::slice::from_ref(child)].concat();
        let stem = Path::new("src").join(name.join("/"));
        let is_folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(&stem).join("mod.rs").exists();
        read(name, if is_folder { stem.join("mod.rs") } else { stem.with_extension("rs") }, modules);
    }
    modules.insert(name, module);
}

/// The module that defines what `name` stands for, however often it is re-exported on the way.
fn definer<'a>(name: &[String], modules: &'a Modules) -> &'a Module {
    let module = (0..=name.len()).rev().find_map(|length| modules.get(&name[..length])).unwrap();
    match &name[module.name.len()..] {
        [first, rest @ ..] if module.imports.contains_key(first) => {
            definer(&[&module.absolute(&module.imports[first]), rest].concat(), modules)
        }
        _ => module,
    }
}

/// For each file that is checked, the other files that it depends on.
static DEPENDENCIES: LazyLock<BTreeMap<PathBuf, BTreeSet<PathBuf>>> = LazyLock::new(|| {
    let mut modules = Modules::new();
    read(Name::new(), "src/lib.rs".into(), &mut modules);
    let of = |module: &Module| {
        // A lone name that was not imported is a local one, even if a child module is called the same.
        let paths =
            module.paths.iter().filter(|path| path.len() > 1 || module.imports.contains_key(&path[0]));
        let files = paths.map(|path| definer(&module.absolute(path), &modules).file.clone());
        (module.file.clone(), files.filter(|file| *file != module.file).collect())
    };
    modules.values().filter(|module| !module.name.is_empty()).map(of).collect()
});

/// Searches depth first. `path` leads to `file`, and no circle passes through the `cleared` files.
fn circle_from<'a>(
    file: &'a Path,
    path: &[&'a Path],
    cleared: &mut BTreeSet<&'a Path>,
) -> Option<Vec<&'a Path>> {
    let longer = [path, &[file]].concat();
    if let Some(start) = path.iter().position(|&earlier| earlier == file) {
        return Some(longer[start..].to_vec());
    }
    if cleared.contains(file) {
        return None;
    }
    let circle = DEPENDENCIES.get(file)?.iter().find_map(|next| circle_from(next, &longer, cleared));
    cleared.insert(file);
    circle
}

#[test]
fn no_files_import_one_another_in_a_circle() {
    let mut cleared = BTreeSet::new();
    let circles = DEPENDENCIES.keys().filter_map(|file| circle_from(file, &[], &mut cleared));
    let written = |circle: Vec<&Path>| Vec::from_iter(circle.iter().map(|file| file.display().to_string()));
    let circles: Vec<String> = circles.map(|circle| written(circle).join(" → ")).collect();
    assert!(circles.is_empty(), "imports run in a circle:\n{}", circles.join("\n"));
}

#[test]
fn no_layer_imports_a_higher_one() {
    let height = |file: &Path| {
        let top = Path::new(file.iter().nth(1).unwrap()).file_stem().unwrap();
        let height = LAYERS.split_whitespace().position(|layer| layer == top);
        height.unwrap_or_else(|| panic!("{} has no place in LAYERS", top.display()))
    };
    for (file, imported) in DEPENDENCIES.iter() {
        let higher: Vec<_> = imported.iter().filter(|other| height(other) > height(file)).collect();
        assert!(higher.is_empty(), "{} imports from a higher layer: {higher:?}", file.display());
    }
}

#[test]
fn a_re_export_is_followed_to_the_file_that_defines_it() {
    let imported = &DEPENDENCIES[Path::new("src/solve/clash.rs")];
    assert!(imported.contains(Path::new("src/algebra/expr.rs")), "{imported:?}");
    assert!(!imported.contains(Path::new("src/algebra/mod.rs")), "{imported:?}");
}
