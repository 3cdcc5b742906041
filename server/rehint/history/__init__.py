"""What a git history says: restructurings, churn and precedents."""
