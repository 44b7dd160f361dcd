"""Gives the environments their ids in Gymnasium, without importing them."""


def register() -> None:
    import gymnasium

    for game in ("domino", "truco"):
        name = f"simstats/{game.title()}-v0"
        if name not in gymnasium.registry:
            gymnasium.register(
                name,
                entry_point="simstats.rl:Env",
                vector_entry_point="simstats.rl:VectorEnv",
                kwargs={"game": game},
            )
