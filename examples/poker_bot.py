"""Plays two hands of hold'em against a house bot at the server in CROUPIER_URL (default http://localhost:54540)."""

import asyncio
import secrets

from croupier import AsyncClient


async def main() -> None:
    async with AsyncClient() as casino:
        name, password = f"robot-{secrets.token_hex(4)}", f"Aa1!{secrets.token_hex(16)}"
        await casino.register(name, password, firstname="Poker", lastname="Robot", mail="robot@example.com")
        await casino.login(name, password)
        table = casino.poker
        await table.join((await table.create_table("Robot's table", seats=2, autoDealSeconds=0))["Id"])
        await table.add_bot("caller")

        for _ in range(2):
            await table.deal()
            async for view in table.changes():
                me = view["Players"][0]
                if view["Finished"]:
                    print(f"Round {view['RoundId']}: {me['WinMoney']:+}")
                    break
                if view["You"] and view["ToAct"] == me["Id"]:
                    ranks = [card["Code"][0] for card in me["Cards"] + view["Board"]]
                    paired = any(ranks.count(rank) > 1 for rank in ranks[:2])
                    least = {each["Action"]: each["Min"] for each in view["You"]["Actions"]}
                    # With nothing to call, `call` checks.
                    await (table.bet(coins) if paired and (coins := least.get("bet")) else table.call())
        print("Balance:", (await table.leave())["Balance"])


asyncio.run(main())
