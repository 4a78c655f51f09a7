//! Who would run what, if a campaign fired now.

use crate::problem::Result;
use crate::rules::definition::Definition;
use crate::rules::naming::same;
use crate::rules::peers::Lineup;
use crate::rules::selection::Place;
use crate::store::{Db, places};

pub(crate) async fn of_fleet(db: &mut Db, definition: Definition) -> Result<Lineup> {
    let chosen = definition.choose(places::of_named(db, &definition.selector.names()).await?);
    let complaint = complaint(db, &definition, &chosen).await?;
    let lineup = of_places(db, definition, chosen).await?;
    Ok(Lineup { complaint: complaint.or(lineup.complaint), ..lineup })
}

pub(super) async fn of_places(db: &mut Db, definition: Definition, chosen: Vec<Place>) -> Result<Lineup> {
    if !definition.has_peers() {
        return Ok(Lineup { definition, places: chosen, complaint: None });
    }
    Ok(definition.pair(&chosen, &places::of_named(db, &[]).await?))
}

/// The whole fleet is read only when the choice falls short, to say what there is instead.
async fn complaint(db: &mut Db, definition: &Definition, chosen: &[Place]) -> Result<Option<String>> {
    let is_chosen = |name: &&str| chosen.iter().any(|place| same(name, &place.machine_name));
    if let Some(first) = chosen.first()
        && definition.selector.names().iter().all(is_chosen)
    {
        return Ok(definition.refusal(first, chosen.len()).filter(|_| definition.terms.together));
    }
    let no_target = "the chosen machines offer no target; run `benchfleet-agent target add FOLDER` on one";
    let complaint = definition.selector.complaint(&places::of_named(db, &[]).await?);
    Ok(complaint.or(chosen.is_empty().then(|| no_target.to_owned())))
}
