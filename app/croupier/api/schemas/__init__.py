"""What routes take and give: parameters, bodies, answers and errors."""
