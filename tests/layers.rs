//! The layers of docs/architecture.md, held against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;

/// Lowest first. A layer imports only from itself and from earlier lines.
const LAYERS: [&[&str]; 21] = [
    &["language"],
    &["error"],
    &["text"],
    &["document"],
    &["facts"],
    &["vector"],
    &["stream"],
    &["counts", "network"],
    &["options"],
    &["game", "report"],
    &["runner"],
    &["search"],
    &["advice", "check"],
    &["domino", "truco"],
    &["adviser", "catalog"],
    &["present"],
    &["questions"],
    &["flags"],
    &["request"],
    &["cli", "training"],
    &["lib", "main"],
];

/// A module or an item, as the names from the crate's root.
type Names = Vec<String>;

#[derive(Default)]
struct Source {
    text: String,
    /// Each name that a `use` brings in, and its path as written.
    uses: Vec<(String, Names)>,
    /// The paths in the code itself.
    paths: Vec<Names>,
}

impl<'a> Visit<'a> for Source {
    fn visit_item_use(&mut self, item: &'a syn::ItemUse) {
        self.add_uses(&item.tree, Vec::new());
    }

    fn visit_path(&mut self, path: &'a syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    /// The only inline modules are tests, which may import anything.
    fn visit_item_mod(&mut self, _: &'a syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &'a syn::Visibility) {}
}

impl Source {
    fn add_uses(&mut self, tree: &syn::UseTree, mut path: Names) {
        let (name, alias) = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_uses(&step.tree, path);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_uses(tree, path.clone()));
            }
            syn::UseTree::Name(name) => (name.ident.to_string(), None),
            syn::UseTree::Rename(name) => (name.ident.to_string(), Some(name.rename.to_string())),
            syn::UseTree::Glob(_) => ("*".into(), None),
        };
        path.extend((name != "self").then_some(name));
        self.uses.push((alias.unwrap_or_else(|| path[path.len() - 1].clone()), path));
    }
}

struct Tree(BTreeMap<Names, Source>);

impl Tree {
    fn read() -> Tree {
        let mut tree = Tree(BTreeMap::new());
        tree.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        tree
    }

    fn add_folder(&mut self, folder: &Path, module: &[String]) {
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let stem = path.file_stem().unwrap().to_string_lossy().into_owned();
            let mut names = module.to_vec();
            match stem.as_str() {
                "tests" | "testing" => continue,
                "mod" | "lib" => {}
                _ => names.push(stem),
            }
            if path.is_dir() {
                self.add_folder(&path, &names);
            } else if path.extension().is_some_and(|ending| ending == "rs") {
                let text = std::fs::read_to_string(&path).unwrap();
                let file = syn::parse_file(&text).unwrap();
                let mut source = Source { text, ..Source::default() };
                source.visit_file(&file);
                self.0.insert(names, source);
            }
        }
    }

    /// The file that defines what `path` names in `module`, through any re-exports.
    fn resolve(&self, module: &Names, path: &[String]) -> Names {
        let Some((first, rest)) = path.split_first() else { return module.clone() };
        let child = [&module[..], &path[..1]].concat();
        match first.as_str() {
            "crate" => return self.resolve(&Vec::new(), rest),
            "super" => return self.resolve(&module[..module.len() - 1].to_vec(), rest),
            _ if self.0.contains_key(&child) => return self.resolve(&child, rest),
            _ => {}
        }
        let uses = &self.0[module].uses;
        match uses.iter().find(|(name, used)| name == first && used[0] != *first) {
            Some((_, used)) => self.resolve(module, &[used, rest].concat()),
            None => module.clone(),
        }
    }

    fn imports(&self, module: &Names) -> BTreeSet<Names> {
        let source = &self.0[module];
        let paths = source
            .uses
            .iter()
            .map(|(_, path)| path)
            .chain(source.paths.iter().filter(|path| path.len() > 1));
        paths.map(|path| self.resolve(module, path)).filter(|file| file != module).collect()
    }
}

fn top(module: &Names) -> &str {
    module.first().map_or("lib", String::as_str)
}

fn height(layer: &str) -> usize {
    LAYERS
        .iter()
        .position(|line| line.contains(&layer))
        .unwrap_or_else(|| panic!("{layer} has no layer"))
}

#[test]
fn each_layer_imports_only_from_those_below_it() {
    let tree = Tree::read();
    let mut wrong = Vec::new();
    for module in tree.0.keys() {
        for import in tree.imports(module) {
            let (from, to) = (top(module), top(&import));
            let presents_a_game = from == "present" && ["domino", "truco"].contains(&to);
            if presents_a_game || from != to && height(to) >= height(from) {
                wrong.push(format!("{module:?} imports {import:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_games_rules_stand_alone_and_nothing_that_plays_needs_its_analysis() {
    let tree = Tree::read();
    let mut checked = 0;
    for module in tree.0.keys().filter(|it| ["domino", "truco"].contains(&top(it)) && it.len() > 1)
    {
        for import in tree.imports(module).iter().filter(|import| top(import) == top(module)) {
            let (from, to) = (&*module[1], import.get(1).map_or("", String::as_str));
            assert!(
                from == to || from != "rules" && to != "analysis",
                "{module:?} imports {import:?}"
            );
            checked += 1;
        }
    }
    assert!(checked > 100, "the imports were not found");
}

#[test]
fn only_the_terminal_pads_columns() {
    let is_padding = |text: &str| {
        [":<", ":>"].iter().any(|align| text.replace("::<", "").contains(align))
            || text.contains("\" \".repeat(")
    };
    let tree = Tree::read();
    let padding: Vec<String> = tree
        .0
        .iter()
        .filter(|(_, source)| is_padding(&source.text))
        .map(|(module, _)| module.join("/"))
        .collect();
    // The progress bar is drawn by indicatif, from a template.
    assert_eq!(padding, ["cli/progress", "document/terminal"]);
}

#[test]
fn present_names_no_game() {
    let words =
        ["domino", "truco", "tile", "manilha", "trick", "vira", "dorme", "opener", "blocked"];
    for (module, source) in Tree::read().0.iter().filter(|(module, _)| top(module) == "present") {
        let text = source.text.to_lowercase();
        assert_eq!(words.iter().find(|word| text.contains(*word)), None, "in {module:?}");
    }
}
