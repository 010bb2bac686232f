from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("friends", "0002_votes_name_their_request")]

    operations = [migrations.RenameModel(old_name="Voice", new_name="Chat")]
