"""One invented creature in each shape that other tools export."""

NIP = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 3 (1d8 − 1) piercing damage."
JET = (
    "The eft sprays brine in a 15-foot cone. Each creature in that area must make a DC 12 Dexterity saving "
    "throw, taking 7 (2d6) acid damage on a failed save, or half as much damage on a successful one."
)
TWICE = "The eft makes three attacks."

# fmt: off
DATABASE = {
    "name": "Eft", "armor_class": [{"type": "natural", "value": 14}], "hit_points": 27, "dexterity": 16,
    "proficiencies": [
        {"value": 4, "proficiency": {"name": "Saving Throw: CON"}},
        {"value": 9, "proficiency": {"name": "Skill: Stealth"}},
    ],
    "damage_immunities": ["acid"], "condition_immunities": [{"name": "Prone"}],
    "actions": [
        {"name": "Multiattack", "desc": TWICE},
        {"name": "Nip", "desc": NIP, "attack_bonus": 5},
        {
            "name": "Breath Weapons", "desc": f"The eft uses one of the following.\nBrine Breath. {JET}",
            "usage": {"type": "recharge on roll", "min_value": 5},
        },
    ],
}
OPEN5E_1 = {
    "name": "Eft", "armor_class": 14, "armor_desc": None, "hit_points": 27, "dexterity": 16,
    "constitution_save": 4, "wisdom_save": None, "damage_immunities": "acid", "reactions": "",
    "legendary_actions": None, "condition_immunities": "prone",
    "actions": [
        {"name": "Multiattack", "desc": TWICE},
        {"name": "Nip", "desc": NIP, "attack_bonus": 5, "damage_dice": "1d8", "damage_bonus": 1},
        {"name": "Brine Breath (Recharge 5-6)", "desc": JET},
    ],
}
OPEN5E_2 = {
    "name": "Eft", "armor_class": 14, "hit_points": 27, "ability_scores": {"dexterity": 16},
    "initiative_bonus": 3, "saving_throws": {"constitution": 4},
    "resistances_and_immunities": {
        "damage_immunities": [{"name": "Acid", "key": "acid"}], "condition_immunities": [{"name": "Prone"}],
    },
    "actions": [
        {"name": "Brine Breath", "desc": JET, "usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5}},
        {"name": "Multiattack", "desc": TWICE, "action_type": "ACTION"},
        {"name": "Nip", "desc": NIP, "action_type": "ACTION"},
    ],
}
IMPROVED_INITIATIVE = {
    "Name": "Eft", "HP": {"Value": 27, "Notes": "(6d8)"}, "AC": {"Value": "14", "Notes": ""}, "Player": "",
    "Abilities": {"Dex": 16}, "InitiativeModifier": 0, "Saves": [{"Name": "Con", "Modifier": 4}],
    "DamageImmunities": ["acid"], "ConditionImmunities": ["Prone"],
    "Actions": [
        {"Name": "Multiattack", "Content": TWICE},
        {"Name": "Nip", "Content": f"*{NIP}*"},
        {"Name": "Brine Breath", "Content": JET, "Usage": "Recharge 5-6"},
    ],
}
ROLL20 = {
    "core": {
        "character_name": "Ilsa", "pe": "14", "pp_bonus": 1, "me_bonus": "2", "character_hp": "24",
        "character_sdc": "40", "character_mdc": "", "character_isp": "30",
    },
    "h2h": [{"name": "Brawling", "attacks": 4, "strike": "1", "roll": 2, "critical": 19, "damage": "0"}],
    "modifiers": [
        {"name": "Boxing", "attacks": "1", "parry": "2", "sdc": "10", "psionics": "1", "critical": "20"},
        {"name": "Empty row", "strike": "0"},
        {"name": "Coil gun", "strike_range": 1, "damage_range_burst": "4d6"},
        {"name": "Skiff", "mdc": 90},
    ],
    "armor": [
        {"name": "Hard suit", "is_active": "1", "mdc": "35", "mdc_max": "50"},
        {"name": "Spare suit", "is_active": "0", "mdc": "20", "mdc_max": "20"},
    ],
    "psionics": [{"name": "Nudge", "ispcost": "4"}],
}
FOUNDRY = {
    "name": "Ilsa", "type": "character",
    "system": {
        "attributes": {"pe": {"value": 14}, "pp": {"value": 18}},
        "health": {
            "dcType": "SDC", "hp": {"value": 20, "max": 24}, "sdc": {"value": 40, "max": 40},
            "mdc": {"value": 0, "max": 0}, "ar": {"value": 0}, "ppe": {"value": 8, "max": 8},
        },
        "combat": {
            "attacksPerMelee": 5, "parryBonus": 2, "criticalOn": 19,
            "knockoutOn": 0, "punchDamage": "1d4",
        },
        "saves": {"magicBonus": 2, "coma": 38},
    },
    "items": [
        {"name": "Coil gun", "type": "weapon", "system": {
            "damage": "1d4x10", "damageType": "MDC", "range": "900 ft", "payload": 20, "bonusToStrike": 1,
        }},
        {"name": "Net", "type": "weapon", "system": {"damage": "special"}},
        {"name": "Hard suit", "type": "armor", "system": {
            "dcType": "MDC", "main": {"value": 35, "max": 50}, "helmet": {"value": 30, "max": 30},
        }},
    ],
}
# fmt: on
ALL = [DATABASE, OPEN5E_1, OPEN5E_2, IMPROVED_INITIATIVE, ROLL20, FOUNDRY]
