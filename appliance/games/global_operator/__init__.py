"""In Global Operator: Zero Sum, a shot goes from d20 to location, armour, damage and bleeding."""
