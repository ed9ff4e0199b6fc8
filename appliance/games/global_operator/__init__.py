"""Global Operator: Zero Sum. A shot goes from d20 to location, armour, damage and bleeding."""
