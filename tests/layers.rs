//! The layers of docs/architecture.md, held against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;

/// Lowest first. A layer imports only from itself and from earlier lines.
const LAYERS: [&[&str]; 19] = [
    &["language"],
    &["error"],
    &["text"],
    &["document"],
    &["facts"],
    &["vector", "network"],
    &["stream"],
    &["counts"],
    &["game", "report"],
    &["runner"],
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

/// The same, for the folders of each game.
const ROOMS: [&str; 5] = ["rules", "players", "engine", "output", "analysis"];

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
    for module in tree.0.keys() {
        for import in tree.imports(module) {
            let (from, to) = (top(module), top(&import));
            assert!(from == to || height(to) < height(from), "{module:?} imports {import:?}");
            assert!(
                from != "present" || !["domino", "truco"].contains(&to),
                "{module:?} imports {to}"
            );
        }
    }
}

#[test]
fn both_games_have_the_same_rooms_and_each_imports_only_from_those_below_it() {
    let tree = Tree::read();
    let room = |module: &Names| {
        ROOMS.iter().position(|room| module.get(1).is_some_and(|name| name == room))
    };
    for game in ["domino", "truco"] {
        let files: Vec<&Names> =
            tree.0.keys().filter(|module| top(module) == game && module.len() > 1).collect();
        let rooms: BTreeSet<&str> = files.iter().map(|module| module[1].as_str()).collect();
        assert_eq!(rooms, BTreeSet::from(ROOMS), "in {game}");
        for module in files {
            for import in tree.imports(module).iter().filter(|import| top(import) == game) {
                assert!(
                    room(import).is_some() && room(import) <= room(module),
                    "{module:?} imports {import:?}"
                );
            }
        }
    }
}

#[test]
fn a_frozen_player_owns_all_but_the_rules_and_the_dice() {
    let tree = Tree::read();
    let is_frozen = |module: &Names| module.get(2).is_some_and(|name| name == "frozen");
    assert!(tree.0.keys().filter(|module| is_frozen(module)).count() > 10);
    for module in tree.0.keys().filter(|module| is_frozen(module)) {
        for import in tree.imports(module).iter().filter(|import| !is_frozen(import)) {
            let names: Vec<&str> = import.iter().map(String::as_str).collect();
            let is_fixed = matches!(
                names[..],
                [_, "rules", ..]
                    | [_, "players", "strategy"]
                    | ["stream", ..]
                    | ["game", "seat" | "matches"]
            );
            assert!(is_fixed && !names.contains(&"unseen"), "{module:?} imports {import:?}");
        }
    }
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
fn no_files_import_each_other_in_a_circle() {
    let tree = Tree::read();
    let mut left: BTreeMap<&Names, BTreeSet<Names>> =
        tree.0.keys().map(|module| (module, tree.imports(module))).collect();
    assert!(left.values().map(BTreeSet::len).sum::<usize>() > 300, "the imports were not found");
    loop {
        let before = left.clone();
        left.retain(|module, imports| {
            imports.iter().any(|import| before.contains_key(import))
                && before.values().any(|imports| imports.contains(*module))
        });
        if left.len() == before.len() {
            break;
        }
    }
    assert!(left.is_empty(), "these files are in a circle: {:?}", left.keys());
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
