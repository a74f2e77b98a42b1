//! Prints what is generated from the description's tables, as JSON. `npm run generate` puts it in place.

fn main() {
    println!("{}", emberwake::generated());
}
