from croupier.rules.moves import Move


def listed(offer, coins, number):
    """The move that an entry of `You.Actions` stands for."""
    if "On" in offer:
        return Move(offer["Action"], coins, on=offer["On"], number=number)
    return Move(offer["Action"], betid=offer["BetId"]) if "BetId" in offer else Move(offer["Action"], coins)
