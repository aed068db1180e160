"""What the party sees, hears or smells of each of B/X's monsters, in one line of our own."""

# ruff: noqa: E501 - a monster to a line reads best

from django.utils.translation import gettext_lazy as _

LINES = {
    "acolyte": _(
        "A shaved head above borrowed plate, muttering the responses so as not to get them wrong."
    ),
    "air-elemental-lesser": _("Dust and straw spin up into a column, and it turns to follow you."),
    "air-elemental-intermediate": _(
        "Your ears pop, the torches lie flat, and a howling funnel bends round the corner."
    ),
    "air-elemental-greater": _(
        "A tornado stands waiting, with slates and a whole door circling inside it."
    ),
    "amber-golem": _(
        "A great cat the colour of honey, with flies caught inside it, lowers its nose to your trail."
    ),
    "bandit": _(
        "Mismatched boots, a friendly hail, and eyes that keep going to the bushes behind you."
    ),
    "basilisk": _(
        "A heavy lizard drags its belly among statues of mice, and slowly lifts its head."
    ),
    "bat": _("The ceiling twitches, then comes down in a squeaking cloud that smells of ammonia."),
    "berserker": _(
        "Bare-chested and shivering with eagerness, he has chewed the rim off his shield."
    ),
    "black-bear": _("A glossy rump sticks out of your baggage, and something in there is chewing."),
    "black-dragon": _(
        "Horns rise from the bog like dead branches; where it drools, the reeds hiss and slump."
    ),
    "black-pudding": _("A cartload of tar pours uphill, and the door that it touches goes soft."),
    "black-widow": _(
        "Legs like lacquered canes test the web, and a red mark swings into the light."
    ),
    "blink-dog": _(
        "A tawny hound studies you from the left. There is a soft pop, and it is on the right."
    ),
    "blue-dragon": _(
        "Your hair lifts and your buckles spark, as a dune shakes the sand off its indigo wings."
    ),
    "boar": _(
        "A grunt in the bracken, then mud, bristles and yellow tusks at the height of your knees."
    ),
    "bone-golem": _(
        "A dozen people’s bones, wired into one, draw four swords with a single scrape."
    ),
    "brigand": _(
        "Deserters with the badges cut from their coats, who still keep step and post sentries."
    ),
    "bronze-golem": _(
        "A giant of green metal ticks like a stove, and an orange glow shows at every seam."
    ),
    "buccaneer": _(
        "Tarred pigtails and bare feet along a low boat’s rail, and grapnels already swinging."
    ),
    "bugbear": _(
        "A smell of wet fur; then you notice how much of it is standing behind you, quite silently."
    ),
    "bull-shark": _(
        "A blunt brown shape noses through the murky shallows, and thumps the boat to see what falls."
    ),
    "caecilia": _(
        "The mud bulges for ten paces, and its grey, eyeless end opens into a ring of teeth."
    ),
    "camel": _("It looks down through long lashes, gurgles, and works up something to spit."),
    "carcass-crawler": _(
        "Many feet patter overhead, and a fringe of wet feelers drops, smelling of old meat."
    ),
    "cave-bear": _(
        "The claw marks are higher than you can reach, and their maker is squinting and sniffing."
    ),
    "cave-locust": _(
        "A stone as big as a dog unfolds its knees, screeches, and leaps the wrong way."
    ),
    "centaur": _(
        "You hear a rider and see no reins: man and horse are one, with burrs in beard and tail."
    ),
    "chimera": _(
        "A roar, a bleat and a smoky hiss are quarrelling, and all come from one pair of shoulders."
    ),
    "cloud-giant": _(
        "Legs as pale as mist go up and up, and far overhead someone sniffs and says your number."
    ),
    "cockatrice": _(
        "A moulting rooster with a scaly tail pecks at a beetle, and the beetle clinks."
    ),
    "crab-spider": _("A patch of wall as wide as a table takes a step sideways."),
    "crocodile": _("One of the logs by the bank has nostrils, and is nearer than it was."),
    "crystal-living-statue": _(
        "A glassy figure scatters your torchlight in rainbows, and chimes as it steps down."
    ),
    "cyclops": _(
        "He reeks of sheep and sour wine, and swings his whole head to bring the one eye round."
    ),
    "dervish": _("Dusty riders end their chant on one breath, and ask you whom you worship."),
    "devil-swine": _(
        "A stout, delightful host with small wet eyes, whose laugh ends in a snort after dark."
    ),
    "dire-wolf": _(
        "A wolf as tall as a pony looks at each of you in turn, and settles on the one who limps."
    ),
    "djinni": _(
        "A warm breeze brings the smell of oranges, and gathers into a tall figure with folded arms."
    ),
    "doppelganger": _(
        "A face that you know, with the scar on the wrong side and a smile that comes a moment late."
    ),
    "draco": _(
        "A lizard as long as a man spreads its ribs like a fan, and slides down the air at you."
    ),
    "draft-horse": _(
        "Shaggy hooves like buckets, a collar-worn neck, and a patient cloud of breath."
    ),
    "dragon-turtle": _(
        "The sea steams round a weedy island that is on no chart, and the island opens an eye."
    ),
    "driver-ant": _(
        "A vinegar smell, and a file of black ants as big as calves, each carrying part of something."
    ),
    "dryad": _(
        "A knot in the oak becomes a shoulder, then a shy face, and you would like to stay a while."
    ),
    "dwarf": _("Rock dust in a plaited beard, and a stare that has already priced your armour."),
    "earth-elemental-lesser": _("The floor humps up and stands, shedding worms and pebbles."),
    "earth-elemental-intermediate": _(
        "A wall of clay and boulders wades through the ground, grinding like a mill."
    ),
    "earth-elemental-greater": _(
        "You feel it in your teeth first: a hillside is walking, with the trees still on it."
    ),
    "efreeti": _(
        "Smoke piles up into a scowling red giant, whose brass bracelets are too hot to look at."
    ),
    "elephant": _(
        "A rumble that you feel in your ribs; then the ears spread, and the trunk curls under."
    ),
    "elf": _(
        "A slight figure in leaf-grey, who has been listening for some time and finds you funny."
    ),
    "fire-beetle": _("Three red lamps bob along at shin height, with a clicking of jaws."),
    "fire-elemental-lesser": _(
        "A flame steps off its fuel and comes on, leaving black footprints."
    ),
    "fire-elemental-intermediate": _(
        "A pillar of fire leans towards you, and your eyebrows begin to curl."
    ),
    "fire-elemental-greater": _(
        "A blaze as tall as a tower drags the air from your lungs, and the sand runs to glass."
    ),
    "fire-giant": _(
        "Soot-dark and broad as a forge, with a beard like hot wire and armour that smells of the anvil."
    ),
    "flame-salamander": _(
        "A long orange body coils in the embers on clawed feet, and the air above it wobbles."
    ),
    "freshwater-termite": _(
        "Rasping under the riverboat’s planks, and a pale sac like a wineskin pulsing in the current."
    ),
    "frost-giant": _(
        "Icicles clack in a yellow beard, and his breath rolls down over you like fog."
    ),
    "frost-salamander": _(
        "Rime races across the floor, ahead of a blue-white lizard with two legs too many."
    ),
    "gargoyle": _("Of all the horned carvings on the ledge, one has no bird droppings on it."),
    "gecko": _("A speckled lizard, big as a man, hangs from the ceiling and licks its own eye."),
    "gelatinous-cube": _(
        "The passage is oddly clean, and a key and some teeth are floating down it towards you."
    ),
    "ghoul": _(
        "It squats in the rags of a shroud, sucking a bone, with grave dirt under its long nails."
    ),
    "giant-bass": _(
        "A striped green flank hangs under the lilies, with a mouth that would take a bucket."
    ),
    "giant-bat": _("What you took for a hanging cloak unwraps itself, and clicks at you."),
    "giant-catfish": _(
        "Whiskers as thick as ropes grope out of the silt, and a white face follows them."
    ),
    "giant-centipede": _(
        "A rust-red ribbon as long as your forearm ripples out of the damp and makes for a boot."
    ),
    "giant-crab": _(
        "A barnacled rock puts up two eyes, blows bubbles, and opens a claw like a pair of shears."
    ),
    "giant-crocodile": _(
        "The sandbank is as long as your ship, and birds are picking between its teeth."
    ),
    "giant-ferret": _(
        "A yard of musky fur pours out of a rat hole, chuckling, with blood on its bib."
    ),
    "giant-hawk": _("A shadow slides over the smallest of you, and high above it two wings fold."),
    "giant-leech": _(
        "Something like a wet black bolster stretches from the water, feeling about for warmth."
    ),
    "giant-octopus": _(
        "The rock blushes, then lays one suckered arm over the side, and another, and another."
    ),
    "giant-piranha": _(
        "Jutting jaws turn all together beneath the surface, and the river starts to boil."
    ),
    "giant-rat": _(
        "Scabby backs as big as terriers’ jostle just beyond the torchlight, trailing bald tails."
    ),
    "giant-rattler": _(
        "A dry buzz comes from every side, until you find the heap of coils with a head above it."
    ),
    "giant-roc": _(
        "Noon goes dark, a gale flattens the grass, and an ox passes overhead in one claw."
    ),
    "giant-rockfish": _(
        "One lump of the reef has a sulky mouth, and is slowly raising a row of spines."
    ),
    "giant-scorpion": _(
        "It scrapes forward with both claws open, and a drop trembles on the sting above your head."
    ),
    "giant-shrew": _(
        "A quivering snout, a squeal almost too high to hear, and it is already at your face."
    ),
    "giant-squid": _(
        "An eye as wide as a shield rises alongside, and the ship stops as if it had run aground."
    ),
    "giant-sturgeon": _(
        "A row of bony plates slides by, and goes on sliding by, longer than the ferry."
    ),
    "giant-toad": _("A warty boulder swallows, blinks, and measures the distance to you."),
    "giant-vampire-bat": _(
        "It lands without a sound, and hobbles towards the sleepers on its elbows."
    ),
    "giant-weasel": _(
        "A sleek brown neck rises higher than your head, swaying, with its eyes on your throat."
    ),
    "gnoll": _(
        "Giggling in the dark, then tall, slouching shapes with spotted muzzles and stolen gear."
    ),
    "gnome": _("A long nose and a small, beautifully made crossbow poke out of the same burrow."),
    "goblin": _(
        "Red pinpricks of eyes, a reek of tallow, and a whispered argument over who goes first."
    ),
    "gold-dragon": _(
        "Scales like new coins light the cave, and a mild voice asks what you have come for."
    ),
    "gorgon": _(
        "A bull plated in iron paws the ground, and where it snorts the grass turns grey and snaps."
    ),
    "great-white-shark": _(
        "A fin as tall as a child circles once, closer, and then is nowhere to be seen."
    ),
    "green-dragon": _(
        "No birds sing, the leaves are bleached, and your eyes sting as the mossy ridge begins to talk."
    ),
    "green-slime": _(
        "The vault glistens like pondweed. A drop lands on a buckle, and the buckle starts to fizz."
    ),
    "grey-ooze": _(
        "One wet flagstone has no edges, and a sword hilt lies beside it with no blade."
    ),
    "griffon": _(
        "The horses scream first; then a hooked beak and a lion’s haunches drop out of the sun."
    ),
    "grizzly-bear": _(
        "A humped, silver-tipped back rears up to twice your bulk, huffing and clacking its teeth."
    ),
    "halfling": _(
        "Pipe smoke rises from a hedge, and a voice at your belt asks whose field you think this is."
    ),
    "harpy": _(
        "The loveliest song that you ever heard comes from a ledge caked in filth and feathers."
    ),
    "hawk": _("A thin cry, a flash of barred feathers, and a yellow eye glaring over its kill."),
    "hellhound-3": _(
        "A lean, rust-red whelp sneezes sparks, and points straight at your hiding place."
    ),
    "hellhound-4": _(
        "Claws click on stone, with a whiff of brimstone, and smoke leaks from a dog’s grin."
    ),
    "hellhound-5": _("A hound lies dozing in the middle of the fire, and lifts one ear."),
    "hellhound-6": _("Its ribs glow at every breath, and the chain on its neck has half melted."),
    "hellhound-7": _(
        "The pack’s old leader has a muzzle of ash, and a bay like a furnace door opening."
    ),
    "hill-giant": _(
        "Flies, badly cured hides, and a slack face up among the branches, picking its teeth."
    ),
    "hippogriff": _(
        "Talon prints in front and hoofprints behind lead to a beast that is preening its wings."
    ),
    "hobgoblin": _(
        "Man-high goblins in oiled leather, who halt at one barked word and lock their shields."
    ),
    "horned-chameleon": _(
        "Two eyes swivel separately in what looked like rock, and a horn takes shape between them."
    ),
    "hydra-5": _("Five snakes rise from the reeds, and then the one body that they share."),
    "hydra-6": _("Five heads sleep in a knot on a scaly back. The sixth has seen you."),
    "hydra-7": _("Seven heads are pulling one carcass apart, and one after another they let go."),
    "hydra-8": _(
        "Eight necks fan out from a waddling bulk, to look round both sides of your cover."
    ),
    "hydra-9": _("A hiss on nine notes, and a wave of marsh water pushed ahead of a huge chest."),
    "hydra-10": _("Ten jaws snap like a row of traps, above a wallow paved with dented helmets."),
    "hydra-11": _("Old spears bristle from its flanks, and you lose count of the heads at eleven."),
    "hydra-12": _(
        "A grove of twelve trunks sways with no wind, and every one of them has a tongue."
    ),
    "insect-swarm-2": _(
        "A whining smudge lifts off the ground, and finds the gaps at your collar and cuffs."
    ),
    "insect-swarm-3": _(
        "The floor seethes and crackles, and the front edge of it is climbing your legs."
    ),
    "insect-swarm-4": _(
        "A droning wall blots out the light, and you dare not open your mouth to shout."
    ),
    "invisible-stalker": _(
        "The candle leans, the dust parts, and a door that you had shut is gently closing again."
    ),
    "iron-living-statue": _(
        "A black figure squeals into motion, with other people’s blades sunk in it to the hilt."
    ),
    "killer-bee": _(
        "A smell of honey, a drone like a saw, and bees as big as cats coming straight on."
    ),
    "killer-whale": _(
        "A black and white head stands up out of the swell, and counts the people in the boat."
    ),
    "kobold": _(
        "Yapping behind the walls, a scaly little snout at a hole, and a string pulled taut."
    ),
    "large-crocodile": _(
        "A slide in the mud as wide as a cart ends at two yellow eyes, a long way apart."
    ),
    "large-herd-animal": _(
        "A steaming bull with antlers as wide as a gate steps between you and the calves."
    ),
    "large-roc": _("The nest is made of whole pines, and the eagle on it could shade a barn."),
    "lion": _(
        "A cough in the dry grass, a twitching black tuft, and others moving out to either side."
    ),
    "lizard-man": _(
        "Crested heads surface without a ripple, followed by spears and necklaces of finger bones."
    ),
    "mako-shark": _("A streak of steel blue ignores you twice, then turns in its own length."),
    "manticore": _(
        "A man’s face smiles from a lion’s mane, while a tail full of spikes rises behind the wings."
    ),
    "mastodon": _("A haystack of frozen hair sweeps the snow aside with tusks as long as a boat."),
    "medium": _(
        "Inky cuffs, a robe to grow into, and lips moving over the one spell that they know."
    ),
    "medium-herd-animal": _("Horned heads come up from the grass all at once, and stop chewing."),
    "medusa": _("A veiled woman asks you to come closer. Her hood is stirring, and it hisses."),
    "merchant": _(
        "Creaking wagons, a whiff of pepper, and a ringed hand raised to hold back the guards."
    ),
    "merman": _(
        "A swimmer with weed in his beard levels a trident, and a broad tail slaps behind him."
    ),
    "minotaur": _(
        "A stink of the byre, and horns scraping both walls as it takes the turnings without a pause."
    ),
    "mountain-lion": _(
        "A pebble drops from the ledge, where a sandy shape has been keeping pace for an hour."
    ),
    "mule": _("Long ears laid back, four hooves planted, and a firm opinion about the way ahead."),
    "mummy": _(
        "Resin and old spice, a dragging step, and brown linen reaching out; your legs will not move."
    ),
    "narwhal": _("A twisted ivory lance rises between the floes, with a puff of fishy breath."),
    "neanderthal": _(
        "Heavy brows, ochre handprints on a barrel chest, and a flint spear held ready but low."
    ),
    "nixie": _(
        "Small green faces ring the pool, laughing like a brook, and ask you in for a swim."
    ),
    "noble": _("Spotless plate and a whiff of cloves; a squire is sent over to ask who you are."),
    "nomad": _(
        "A line of dust becomes veiled riders, who stop a bowshot away and wait to see your wares."
    ),
    "normal-human": _(
        "Chapped hands, a patched smock, and a quick look to see how far away the door is."
    ),
    "ochre-jelly": _("Something like a vast egg yolk squeezes under the door, and the mat smokes."),
    "ogre": _(
        "It stoops under the lintel, all belly and knuckles, and the sack on its back is kicking."
    ),
    "oil-beetle": _("A greasy black shell backs out of the earth, and tilts its rear end at you."),
    "orc": _(
        "Snouts, notched blades and a daubed tribal mark; they glance at the biggest before they jeer."
    ),
    "owl-bear": _(
        "A hoot from far too big a chest, and a round, feathered face turns over a bear’s shoulder."
    ),
    "panther": _("A piece of the dark drips off a branch, and opens two green eyes."),
    "pegasus": _(
        "Hoofprints begin in the middle of the meadow, where a horse is folding its white wings."
    ),
    "pirate": _(
        "A friendly flag comes down, and men in dead people’s finery rise from behind the rail."
    ),
    "pit-viper": _(
        "A grey-green loop among the stones follows the warmth of your hand with its head."
    ),
    "pixie": _(
        "A whirr of wings at your ear, nobody there, and a very small dagger under your chin."
    ),
    "polar-bear": _(
        "Three black dots on the snow are a nose and two eyes, and they are coming at a trot."
    ),
    "pteranodon": _("A leather sail with a beak like a pike tilts off the cliff, croaking."),
    "pterodactyl": _(
        "Scrawny things on wings of skin wheel and squabble, showing beaks full of needles."
    ),
    "purple-worm": _(
        "Pebbles dance, the wall bursts, and the new tunnel is a bruise-coloured throat."
    ),
    "rat": _("The straw squeaks and heaves, and pours towards you with a hundred tails."),
    "red-dragon": _(
        "The coins are warm underfoot. Two furnaces open in the smoke, and wait to be flattered."
    ),
    "rhagodessa": _(
        "A hairy thing as big as a horse sprints along the wall, waving two sticky legs before its jaws."
    ),
    "rhinoceros": _(
        "It peers, snorts and swivels its ears, then lowers the horn at whatever you may be."
    ),
    "riding-horse": _(
        "Slim legs, a jingling bit, and ears that prick at danger before you notice it."
    ),
    "robber-fly": _(
        "It is striped like a bee, but makes no sound, and sits very still with a dagger for a mouth."
    ),
    "rock-baboon": _(
        "Barks echo round the crags, and a big male yawns to show his fangs, thumping a thighbone."
    ),
    "rock-living-statue": _(
        "A rough-hewn idol raises both hands, and its fingertips begin to glow and drip."
    ),
    "rock-python": _(
        "The mottled branch above the path is thicker than your thigh, and is letting itself down."
    ),
    "rust-monster": _(
        "A humped, plated thing trots out of the red dust, waving happy feelers at your armour."
    ),
    "sabre-toothed-tiger": _(
        "All shoulders and no tail, it drops its jaw to clear two teeth as long as daggers."
    ),
    "saltwater-termite": _(
        "The bilge is rising, and bloated things as long as a man cling to the hull, chewing."
    ),
    "sea-dragon": _(
        "A green crest cuts the wave, fins spread like wings, and dead fish bob where it has spat."
    ),
    "sea-serpent": _("Three humps to port and a finned head to starboard: it is all one animal."),
    "sea-snake": _("A banded ribbon wriggles past your ankle, and you hardly feel the scratch."),
    "shadow": _(
        "There is one more shadow on the wall than there are people, and your arms feel heavy."
    ),
    "shrieker": _(
        "A mushroom as tall as a man shudders in your light, and all its pores draw breath."
    ),
    "skeleton": _("A dry clatter, like dice in a cup, as brown bones shoulder their rusty arms."),
    "small-herd-animal-1": _(
        "Dainty legs freeze in the thicket; one stamp, and white tails scatter everywhere."
    ),
    "small-herd-animal-2": _(
        "A rank smell, and slot-eyed faces with curling horns looking down from an impossible slope."
    ),
    "small-roc": _("The eagle seems close, until you see that the speck in its talons is a sheep."),
    "spectre": _("A figure of cold light walks out of the wall, and your breath falls as frost."),
    "sperm-whale": _(
        "A rank spout drifts over the deck, and a scarred grey cliff turns to face the ship."
    ),
    "spitting-cobra": _(
        "It rears, spreads a pale hood, and tips its head back to look you right in the eyes."
    ),
    "sprite": _(
        "Tiny winged people are whispering in the foxgloves, and your belt has come undone."
    ),
    "stegosaurus": _(
        "A ridge of plates sways above the ferns. The little head grazes on; the spiked tail takes aim."
    ),
    "stirge": _("A whirr in the rafters, and scruffy feathered things drop with beaks like awls."),
    "stone-giant": _(
        "Part of the cliff is sitting with its chin on its knees, weighing a boulder in one hand."
    ),
    "storm-giant": _(
        "Thunder turns out to be laughter, and lightning shows a bronze figure taller than the mast."
    ),
    "swamp-termite": _(
        "Sawdust floats round the punt, and soft things like bladders squirt away under the weed."
    ),
    "tarantella": _(
        "A huge, furry spider waits beside a ring of footprints, worn deep by someone dancing."
    ),
    "thoul": _(
        "It passes for a hobgoblin, until you see the grey claws, and the cut on its cheek closing."
    ),
    "tiger": _("The monkeys fall silent, and the stripes of sun and shade slide forward."),
    "tiger-beetle": _(
        "A striped shell darts, stops and darts again, with jaws like crossed sickles."
    ),
    "titanothere": _(
        "A grey hill with a blunt, forked horn is stripping a treetop, and has not noticed you underfoot."
    ),
    "trader": _(
        "A weathered face, a hatchet, and a mule hung with pans; everything is for sale but the mule."
    ),
    "treant": _(
        "The old tree creaks, with no wind, and takes a very long time to ask about your torch."
    ),
    "triceratops": _(
        "Three horns swing round before a frill like a barn door, and a foot starts scraping."
    ),
    "troglodyte": _(
        "The stench arrives first, like bad eggs and fish; then the rock changes colour and raises a crest."
    ),
    "troll": _(
        "Long, rubbery and grinning, it holds a severed finger to the stump until it takes."
    ),
    "tuatara": _(
        "An olive lizard, longer than a bed, raises its white spines; a film slides over its eyes."
    ),
    "tyrannosaurus-rex": _(
        "The puddles shiver at each step, and a breath of carrion comes down through the treetops."
    ),
    "unicorn": _("Something white stands in the glade, with one long horn, and you feel unwashed."),
    "vampire-7": _(
        "Still in last year’s burial clothes, it smiles with closed lips and watches your pulse."
    ),
    "vampire-8": _(
        "Your pale host eats nothing, casts no shadow, and has eyes that are hard to leave."
    ),
    "vampire-9": _(
        "The wolves fall quiet, the mist stands up, and it greets you in an accent centuries dead."
    ),
    "veteran-1": _("Back from one war, with a new scar and a loud way of mentioning it."),
    "veteran-2": _("Dented plate, well oiled, and a habit of sitting with the wall behind."),
    "veteran-3": _("Grey stubble, eight fingers, and a tired look at how you hold your sword."),
    "war-horse": _("A scarred chest and iron shoes; at the sound of drawn steel it leans forward."),
    "warp-beast": _(
        "A black, six-legged cat lashes two tentacles, a pace away from where its feet stir the dust."
    ),
    "water-elemental-lesser": _("A wave stands up in the pool, and forgets to fall."),
    "water-elemental-intermediate": _(
        "The river leaves its bed in one green arm, with the fish still swimming inside."
    ),
    "water-elemental-greater": _(
        "The water draws back from the shore, and returns with shoulders, roaring."
    ),
    "werebear": _("A huge, hairy hermit offers you honey, and advises you to be gone by moonrise."),
    "wereboar": _(
        "A thick-necked brawler takes offence, and bristles split his shirt as the tusks come up."
    ),
    "wererat": _("A sewer smell, a polite whisper, and a sword held in a pink, clawed hand."),
    "weretiger": _("A lazy, amber-eyed stranger stretches, and stripes rise under the skin."),
    "werewolf": _(
        "The horses will not go on. The wolf on the road has a man’s eyes, and the rags of a collar."
    ),
    "white-ape": _(
        "A colourless ape drums its chest in the cave mouth, and the first stone is only a warning."
    ),
    "white-dragon": _(
        "Its larder stands frozen in the walls, and a snowdrift with claws is breathing in."
    ),
    "wight": _(
        "A withered corpse in its grave-gold sits up, with two cold sparks where the eyes were."
    ),
    "wild-horse": _("Tangled manes stream along the ridge, and the stallion wheels to face you."),
    "wolf": _(
        "One howl ahead, two answers behind, and grey shapes trotting level with you among the trees."
    ),
    "wood-golem": _(
        "A crude puppet as high as your hip clacks forward, smelling of varnish, with no strings."
    ),
    "woolly-rhinoceros": _("A snow-caked heap of wool ploughs on, behind a horn as long as a man."),
    "wraith": _(
        "The flames shrink and turn blue, as a man-shaped smear of fog drifts against the draught."
    ),
    "wyvern": _(
        "It lands on two legs with a crack of leather, and a dripping barb curls over its head."
    ),
    "yellow-mould": _(
        "Mustard-coloured velvet covers everything, even the shape by the chest, and puffs at a touch."
    ),
    "zombie": _(
        "A sweetish stink, flies, and a slack-faced labourer who walks into your spear and keeps on."
    ),
}
