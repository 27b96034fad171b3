/* The rules by which a plan grows, as wgen-plan(5) describes them. */
#ifndef WG_LEVEL_PLAN_RULES_H
#define WG_LEVEL_PLAN_RULES_H

#include "base/source.h"
#include "world/plan.h"

enum { WG_RULE_IN, WG_RULE_OUT, WG_RULE_ENDS }; /* the first two rooms of every rule */
enum { WG_RULE_ROOMS = 32, WG_RULE_DOORS = 64, WG_RULE_LOCKS = 8, WG_MAX_RULES = 256 };

/* What may nest in a door, from least to most. A lock can be put only where it cannot be walked
 * round: in a way that is the only one to the room at its far end, b. */
typedef enum wg_way {
    WG_WAY_FIXED,   /* a door that stays as it is */
    WG_WAY_LOOPED,  /* there is a way round */
    WG_WAY_ONLY,    /* the only way to b */
    WG_WAY_THROUGH, /* and the only way to the rule's `out`, or to the floor's last room */
} wg_way;

typedef struct wg_plan_rule {
    const char *name;
    size_t line;
    uint32_t weight; /* 0: only when no other rule fits */
    bool at_goal;
    /* Locks count from 1. A room's pace is a percentage of the usual, or 0 to inherit that. */
    wg_plan shape;
    /* By door: when the rule replaces an only way, and when a looped one. */
    wg_way way[WG_RULE_DOORS], way_if_looped[WG_RULE_DOORS];

    /* The rest is worked out by wg_plan_rule_prove(). */
    uint32_t rooms, locks, secrets; /* that it adds */
    bool loops;                     /* it has a loop with no secret door */
    bool guards;                    /* `out` is behind a lock */
    bool needs_only_way;            /* it cannot be entered from `out` */
    bool leaves_only_way, leaves_way_through;
} wg_plan_rule;

typedef WG_ARRAY(wg_plan_rule) wg_plan_rules;

bool wg_plan_rules_read(wg_context *context, const wg_source *source, wg_plan_rules *rules);

/* Plays a rule whose ways are all WG_WAY_LOOPED so far, and refuses it unless putting it in place
 * of a way leaves every winnable plan winnable, and every flat plan flat. */
bool wg_plan_rule_prove(wg_context *context, wg_plan_rule *rule);

#endif
